/** Online exams, the institutions admitted to them, and their attempts. An attempt's results are those of its campaign. */
export default `
create table exams (name text primary key, definition json not null, created_at timestamptz not null default now());

create table admissions (
  token int primary key references tokens,
  exam text not null references exams,
  -- Those made under the institution's earlier tokens count too.
  attempts int not null,
  private boolean not null
);

create table attempts (
  id text primary key,
  campaign text not null unique references campaigns,
  benchmark int not null references benchmarks,
  exam text not null references exams,
  institution text not null,
  -- The institution as the ledger knows it.
  organization text not null,
  model text not null,
  private boolean not null,
  state text not null default 'open' check (state in ('open', 'answered', 'expired', 'abandoned', 'cancelled')),
  questions int not null,
  shown int not null default 0,
  answered int not null default 0 check (shown - answered in (0, 1)),
  started_at timestamptz not null,
  deadline timestamptz not null,
  per_question interval,
  -- When the next answer is too late.
  due_at timestamptz not null,
  -- Raised in the commit of each change that the workflow must hear of, and copied to heard once Temporal has been told.
  news int not null default 1,
  heard int not null default 0
) with (fillfactor = 50);
create unique index one_open_attempt on attempts (organization) where state = 'open';
create index on attempts (organization, exam);
create index unheard_attempts on attempts (id) where heard < news;
`;
