/** Who may open which pages, and which answers teachers were handed. */
export default `
create table tokens (
  id serial primary key,
  -- SHA-256 of the secret, which is shown once and kept nowhere.
  hash text not null unique,
  role text not null check (role in ('operator', 'teacher', 'institution')),
  name text not null,
  -- What a teacher marks. Empty or null means all.
  subjects text[] not null,
  campaign text,
  created_at timestamptz not null default now(),
  revoked_at timestamptz
);
create unique index one_live_token on tokens (role, name) where revoked_at is null;

-- Where "serve" last listened, for the links that "token" prints.
create table web_address (url text not null);
insert into web_address values ('http://127.0.0.1:8420');

-- A teacher's pages know an answer by this random id alone.
create table handouts (
  id uuid primary key default gen_random_uuid(),
  teacher text not null,
  run int not null,
  position int not null,
  state text not null default 'open' check (state in ('open', 'skipped', 'marked')),
  -- It came back to the teacher for a second look.
  again boolean not null default false,
  changed_at timestamptz not null default now(),
  unique (run, position, teacher),
  foreign key (run, position) references answers on delete cascade
);
create index on handouts (teacher, state, changed_at);
create index teachers_marks on marks (run, position) where kind = 'teacher';

-- Benchmarks tell an item's subject in code. It is copied here so that queries can filter by it.
create table subjects (
  benchmark int not null references benchmarks on delete cascade,
  subject text not null,
  first int not null,
  positions int[] not null,
  primary key (benchmark, subject)
);
`;
