/** What workers hold: items under way, and shares of endpoints. All of it lapses with the worker's row. */
export default `
create table workers (
  id uuid primary key,
  host text not null,
  -- The endpoints whose task queues it polls; null for a command that only checks endpoints.
  endpoints text[],
  seen_at timestamptz not null default now()
);

create table claims (
  id uuid primary key,
  worker uuid not null references workers on delete cascade,
  run int not null,
  step text not null,
  positions int[] not null
);

create table endpoints (
  id text primary key,
  next_call_at timestamptz not null default '-infinity',
  trouble text,
  trouble_since timestamptz,
  resume_at timestamptz,
  -- The calls in flight allowed at resume_at, from which the endpoint climbs back to its limit.
  slowed_to float8
);

create table leases (
  endpoint text not null references endpoints,
  worker uuid not null references workers on delete cascade,
  held int not null,
  wanted int not null,
  starved_since timestamptz,
  concurrency int,
  requests_per_minute int,
  tokens_per_minute bigint,
  primary key (endpoint, worker)
) with (fillfactor = 20);

create table recent_calls (
  id bigint generated always as identity primary key,
  endpoint text not null,
  at timestamptz not null,
  tokens bigint not null
);
create index on recent_calls (endpoint, at);

-- Takes those of the positions that no living worker has under way.
create function claim(the_id uuid, the_worker uuid, the_run int, the_step text, wanted int[]) returns int[]
language plpgsql as $$
declare
  free int[];
begin
  perform pg_advisory_xact_lock(1, the_run);
  free := array(select unnest(wanted) except select unnest(positions) from claims where run = the_run and step = the_step order by 1);
  insert into claims values (the_id, the_worker, the_run, the_step, free);
  return free;
end $$;

-- A slowed endpoint regains a tenth of its limit a second, and at least one slot.
create function slots_allowed(e endpoints, cap int) returns int language sql as $$
  select case when e.resume_at is null then cap when e.resume_at > clock_timestamp() then 0
    else least(cap, floor(e.slowed_to + extract(epoch from clock_timestamp() - e.resume_at) * greatest(1, cap / 10.0)))::int end
$$;

-- Records what a worker has in flight and wants, and answers how many calls it may have in flight from now on.
create function lease_slots(the_endpoint text, the_worker uuid, flying int, wants int, cap int, rpm int, tpm bigint,
  out slots int, out wait_ms float8, out paced boolean, out troubled boolean) language plpgsql as $$
declare
  e endpoints; mine leases; allowed int; share int; taken int; owed int; earlier int;
begin
  insert into endpoints (id) values (the_endpoint) on conflict do nothing;
  select * into e from endpoints where id = the_endpoint for no key update;
  insert into leases values (the_endpoint, the_worker, flying, wants, null, cap, rpm, tpm)
  on conflict (endpoint, worker) do update
    set wanted = wants, concurrency = cap, requests_per_minute = rpm, tokens_per_minute = tpm
  returning * into mine;

  select slots_allowed(e, min(concurrency)), greatest(1, count(*) filter (where wanted > 0)),
         coalesce(min(requests_per_minute), min(tokens_per_minute)) is not null
  into allowed, share, paced from leases where endpoint = the_endpoint;
  share := allowed / share;

  -- With more workers than slots, one that has waited a second goes before those that came after it.
  select coalesce(sum(held), 0), coalesce(sum(least(wanted, share)), 0),
         count(*) filter (where starved_since < least(mine.starved_since, now() - interval '1 second'))
  into taken, owed, earlier from leases where endpoint = the_endpoint and worker <> the_worker;

  slots := greatest(0, least(wants, allowed - taken, allowed - greatest(owed, earlier)));
  update leases set held = greatest(slots, flying),
    starved_since = case when wants > 0 and slots = 0 and flying = 0 then coalesce(starved_since, now()) end
  where endpoint = the_endpoint and worker = the_worker;
  wait_ms := greatest(0, extract(epoch from e.resume_at - clock_timestamp()) * 1000);
  troubled := e.trouble is not null;
end $$;

-- Books a start for one call within the lowest rates in use. Without a booking, ask again after wait_ms.
-- The minute is taken as 61 seconds, so that a call may reach the endpoint up to a second late.
create function book_call(the_endpoint text, size bigint, out booking bigint, out wait_ms float8) language plpgsql as $$
declare
  minute constant interval := '61 seconds';
  start timestamptz; rpm int; tpm bigint; used bigint;
begin
  select greatest(next_call_at, clock_timestamp()) into start from endpoints where id = the_endpoint for no key update;
  select min(requests_per_minute), min(tokens_per_minute) into rpm, tpm from leases where endpoint = the_endpoint;
  wait_ms := greatest(0, extract(epoch from start - clock_timestamp()) * 1000);
  if wait_ms > 500 then wait_ms := wait_ms - 250; return; end if;

  delete from recent_calls where endpoint = the_endpoint and at < start - minute;
  if tpm is not null then
    select sum(tokens) into used from recent_calls where endpoint = the_endpoint;
    if used > 0 and used + size > tpm then wait_ms := 200; return; end if;
  end if;
  insert into recent_calls (endpoint, at, tokens) values (the_endpoint, start, size) returning id into booking;
  update endpoints set next_call_at = start + coalesce(minute / rpm, '0') where id = the_endpoint;
end $$;
`;
