/** Question banks, the draws from them, and the exposure ledger. Prints are packed as float8: see schemas/bank.ts. */
export default `
-- A private campaign stays off the leaderboard.
alter table campaigns add private boolean not null default false;

create table banks (
  id text primary key,
  shelf serial unique,
  facts json not null,
  discipline_names text[] not null,
  index bytea not null
);
alter table banks alter index set storage external;

-- Its only index grows at one end, and no foreign key is checked, so an import takes time in proportion to its size.
create table bank_questions (
  shelf int not null,
  number int not null,
  key text not null,
  question text not null,
  reference text not null,
  discipline text not null,
  subdiscipline text not null,
  type text not null,
  primary key (shelf, number)
);

create table bank_sources (source text primary key, bank text not null references banks, notes json not null);

create table draws (
  benchmark int primary key references benchmarks on delete cascade,
  prints bytea not null,
  ends int[] not null
);

-- The ledger. A row outlives its benchmark and its model, since questions may have gone out with no answer stored.
create table exposures (
  organization text not null,
  campaign text not null,
  benchmark int references benchmarks on delete set null,
  model text not null,
  prints bytea not null,
  -- Questions of the draw whose family the organization had had before.
  repeated int not null,
  created_at timestamptz not null default now(),
  unique (benchmark, model, organization)
);
create index on exposures (organization);
alter table exposures alter prints set storage external;
`;
