/**
 * Storing answers and marks, and deriving scores from them. Each is one statement for the client, so a frozen
 * worker never holds a lock. Their plans are cached while the tables are still empty, hence the planner settings.
 */
const PLANNER =
  'set enable_seqscan = off set enable_bitmapscan = off set enable_hashjoin = off set enable_mergejoin = off set jit = off set plan_cache_mode = force_generic_plan';

export default `
create function lock_results(the_run int, positions int[]) returns void language plpgsql ${PLANNER} as $$
begin
  perform from results where run = the_run and position = any (positions) order by position for no key update;
end $$;

create function add_totals(the_run int, the_role text, n bigint, input bigint, output bigint, price float8, fake boolean)
returns void language plpgsql as $$
begin
  insert into totals as t (run, role, calls, input_tokens, output_tokens, cost, simulated)
  values (the_run, the_role, n, coalesce(input, 0), coalesce(output, 0), coalesce(price, 0), coalesce(fake, false))
  on conflict (run, role) do update set
    calls = t.calls + excluded.calls, input_tokens = t.input_tokens + excluded.input_tokens,
    output_tokens = t.output_tokens + excluded.output_tokens, cost = t.cost + excluded.cost,
    simulated = t.simulated or excluded.simulated, revision = t.revision + 1, changed_at = now();
end $$;

-- A part's score is the teachers' mean where they count, else the rule's, else the whole panel's mean.
-- An item's score is the sum, once every part has one. Lock the rows first: two markers may finish at once.
create function settle(the_run int, positions int[]) returns void language plpgsql ${PLANNER} as $$
declare
  panel text[]; wanted int; gap float8;
begin
  select b.judges, (b.teachers->>'count')::int, (b.teachers->>'gap')::float8 into panel, wanted, gap
  from runs r join benchmarks b on b.id = r.benchmark where r.id = the_run;

  update results r set changed_at = now(), (part_scores, score, stage, teachers_due) = (
    select array_agg(s.score order by p.n),
           case when count(s.score) = count(*) then sum(s.score) end,
           case when bool_or(m.rule is null and m.judged < cardinality(panel)) then 'judge' else 'done' end,
           coalesce(bool_or(m.rule is null and m.taught < wanted + (coalesce(m.spread, 0) > gap * p.points + 1e-9)::int), false)
    from unnest(r.points) with ordinality p (points, n),
    lateral (
      select min(score) filter (where kind = 'rule') as rule,
             count(*) filter (where kind = 'judge' and marker = any (panel)) as judged,
             avg(score) filter (where kind = 'judge' and marker = any (panel)) as by_judges,
             count(*) filter (where kind = 'teacher') as taught,
             avg(score) filter (where kind = 'teacher' and wanted is not null) as by_teachers,
             max(score) filter (where kind = 'teacher') - min(score) filter (where kind = 'teacher') as spread
      from marks where run = r.run and position = r.position and part = p.n - 1 and score is not null and not superseded
    ) m,
    lateral (select coalesce(m.by_teachers, m.rule, case when m.judged = cardinality(panel) then m.by_judges end) as score) s
  )
  where r.run = the_run and r.position = any (positions) and r.stage <> 'answer';
end $$;

create type new_answer as (
  position int, output text, reasoning text, "finishReason" text, flags text[], usage jsonb, "latencyMs" int,
  request json, cost float8, simulated boolean, scores float8[], reasons text[], "allFlags" text[], detail json
);

-- The first answer stored wins. A row without scores is one that the rule failed on: it is kept, and ruled later.
-- With ruled_again, the rows are answers that are already stored. Gives the positions that need a judge.
create function store_answers(the_run int, given json, ruled_again boolean) returns int[] language plpgsql ${PLANNER} as $$
declare
  news new_answer[] := array(select n from json_populate_recordset(null::new_answer, given) n);
  positions int[] := array(select position from unnest(news));
  won int[];
begin
  perform lock_results(the_run, positions);
  with stored as (
    insert into answers (run, position, output, reasoning, finish_reason, flags, usage, latency_ms, request, cost)
    select the_run, n.position, n.output, n.reasoning, n."finishReason", n.flags, n.usage, n."latencyMs", n.request, n.cost
    from unnest(news) n on conflict do nothing returning position
  ) select array(select position from stored) into won;

  with ruled as (
    update results r set stage = 'judge', failed = false, flags = n."allFlags", detail = n.detail
    from unnest(news) n
    where r.run = the_run and r.position = any (positions) and r.position = n.position and r.stage = 'answer'
      and n.scores is not null and (ruled_again or n.position = any (won))
    returning n.position, n.scores, n.reasons
  )
  insert into marks (run, position, part, kind, marker, score, comment)
  select the_run, ruled.position, p.n - 1, 'rule', 'rule', p.score, p.reason
  from ruled, unnest(ruled.scores, ruled.reasons) with ordinality p (score, reason, n) where p.score is not null;

  perform settle(the_run, positions);
  perform add_totals(the_run, 'model', count(n.request), sum((n.usage->>'inputTokens')::bigint)::bigint,
                     sum((n.usage->>'outputTokens')::bigint)::bigint, sum(n.cost), bool_or(n.simulated))
  from unnest(news) n where n.position = any (won);
  return array(select position from results where run = the_run and position = any (positions) and stage = 'judge');
end $$;

create function store_verdicts(the_run int, given json) returns void language plpgsql ${PLANNER} as $$
declare
  positions int[] := array(select (n->>'position')::int from json_array_elements(given) n);
  calls jsonb[];
begin
  perform lock_results(the_run, positions);
  with stored as (
    insert into marks (run, position, part, kind, marker, score, comment, call, call_id)
    select the_run, n.position, n.part, 'judge', n.marker, n.score, n.comment, n.call, n."callId"
    from json_to_recordset(given) n (position int, part int, marker text, score float8, comment text, call json, "callId" uuid)
    on conflict do nothing returning call
  ) select array(select call::jsonb from stored) into calls;

  perform settle(the_run, positions);
  perform add_totals(the_run, 'judge', count(*), sum((c->'usage'->>'inputTokens')::bigint)::bigint,
                     sum((c->'usage'->>'outputTokens')::bigint)::bigint, sum((c->>'cost')::float8),
                     bool_or((c->>'simulated')::boolean))
  from unnest(calls) c;
end $$;
`;
