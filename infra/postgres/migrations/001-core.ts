/** Campaigns, their items, and what was answered and marked. */
export default `
create table installation (id text not null);
insert into installation values (substr(md5(gen_random_uuid()::text), 1, 8));

create table blobs (hash text primary key, content bytea not null);
alter table blobs alter content set storage external;

create table campaigns (
  name text primary key,
  state text not null default 'running' check (state in ('running', 'paused', 'cancelled')),
  budget float8,
  -- The workflow copies generation to settled when it has nothing left to do.
  generation int not null default 0,
  settled int not null default 0,
  woken_at timestamptz not null default now(),
  created_at timestamptz not null default now()
);

create table participants (
  id serial,
  campaign text not null references campaigns on delete cascade,
  role text not null check (role in ('model', 'judge')),
  name text not null,
  settings jsonb not null,
  primary key (campaign, role, name)
);

create table benchmarks (
  id serial primary key,
  campaign text not null references campaigns on delete cascade,
  name text not null,
  type text not null,
  spec json not null,
  outline json not null,
  judges text[] not null,
  declared_judges text[] not null,
  teachers jsonb,
  prepared boolean not null default false,
  summary json,
  summary_revision text,
  unique (campaign, name)
);

create table items (
  benchmark int not null references benchmarks on delete cascade,
  position int not null,
  key text not null,
  -- A long prompt is in blobs, and this is empty.
  prompt text not null,
  prompt_hash text references blobs,
  reference text not null,
  parts json not null,
  tokens int not null,
  params json not null,
  vision json,
  data json not null,
  primary key (benchmark, position)
);

create table runs (
  id serial primary key,
  benchmark int not null references benchmarks on delete cascade,
  model text not null,
  -- It has a row in results for each item.
  opened boolean not null default false,
  blocked text,
  unique (benchmark, model)
);

-- Apart from runs, because every stored reply updates it.
create table totals (
  run int not null references runs on delete cascade,
  role text not null check (role in ('model', 'judge', 'teacher')),
  calls bigint not null default 0,
  input_tokens bigint not null default 0,
  output_tokens bigint not null default 0,
  cost float8 not null default 0,
  simulated boolean not null default false,
  revision bigint not null default 1,
  changed_at timestamptz not null default now(),
  primary key (run, role)
);

-- Where each item of a run stands. From part_scores on, the columns derive from marks: see settle().
create table results (
  run int not null references runs on delete cascade,
  position int not null,
  points float8[] not null,
  failed boolean not null default false,
  flags text[] not null default '{}',
  detail json,
  part_scores float8[],
  score float8,
  stage text not null default 'answer' check (stage in ('answer', 'judge', 'done')),
  teachers_due boolean not null default false,
  changed_at timestamptz,
  primary key (run, position)
) with (fillfactor = 50);

create table answers (
  run int not null,
  position int not null,
  output text not null,
  reasoning text,
  finish_reason text,
  flags text[] not null,
  usage jsonb,
  latency_ms int,
  request json,
  cost float8 not null,
  created_at timestamptz not null default now(),
  primary key (run, position),
  foreign key (run, position) references results
);

create table supplied_answers (
  campaign text not null references campaigns on delete cascade,
  model text not null,
  -- An item's key, the hash of its prompt, or both.
  key text not null,
  -- Empty where the answer may serve any benchmark.
  benchmark text not null,
  output text not null,
  simulated boolean not null default false,
  primary key (campaign, model, key, benchmark)
);

create table marks (
  id bigint generated always as identity,
  run int not null,
  position int not null,
  part int not null,
  kind text not null check (kind in ('rule', 'judge', 'teacher')),
  marker text not null,
  score float8,
  comment text,
  -- For a judge: request, reasoning, finish reason, usage, latency and cost.
  call json,
  -- Tells a repeated insert of an unreadable verdict from a second one.
  call_id uuid unique,
  superseded boolean not null default false,
  created_at timestamptz not null default now(),
  primary key (run, position, id),
  foreign key (run, position) references answers
);
create unique index one_mark_per_marker on marks (run, position, part, kind, marker)
  where score is not null and not superseded;

create table faults (
  run int not null,
  position int not null,
  step text not null,
  attempts int not null,
  cause text not null,
  message text not null,
  changed_at timestamptz not null default now(),
  primary key (run, position, step),
  foreign key (run, position) references results on delete cascade
);

create function item_status(r results) returns text language sql immutable as $$
  select case when r.score is not null then 'scored' when r.failed then 'failed' else 'pending' end
$$;
`;
