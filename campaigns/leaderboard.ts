import { summaryOf } from '../activities/aggregate.js';
import { drawingOf } from '../activities/sample-questions.js';
import { type Estimate, figureOf, isReal, unpairedDifference } from '../benchmarks/intervals.js';
import { benchmarkOf } from '../benchmarks/registry.js';
import type { Queryable } from '../infra/postgres/database.js';
import { campaignProgress } from '../infra/postgres/progress.js';
import { listBenchmarks, type ListedBenchmark } from '../infra/postgres/standings.js';
import { organizationKey } from '../schemas/bank.js';
import { InputError } from '../schemas/errors.js';
import type { Board, BoardEntry, BoardRow, Leaderboard, OtherResult } from '../schemas/leaderboard.js';
import { rounded, type RunSummary } from '../schemas/summary.js';
import { type Contender, contendersIn, isComplete, ratioTo, unlikeness } from './contenders.js';

/** Scores that differ by less are equal, but for the order in which they were added up. */
const NOISE = 1e-9;

export interface LeaderboardOptions {
  /** Rank by the score relative to this model, which must have sat the same draw. */
  baseline?: string;
  summarize?: typeof summaryOf;
}

interface Ranked {
  contender: Contender;
  measure: Estimate;
  /** All that this one is the best of. */
  runs: Contender[];
}

const dateOf = ({ createdAt }: ListedBenchmark): string => createdAt.toISOString().slice(0, 10);

function entryOf(contender: Contender, baselines: string[]): BoardEntry {
  const { id, model, organization, access, repeated, benchmark, standing } = contender;
  const relative = baselines.map((name) => {
    const ratio = ratioTo(contender, name);
    // A row shows one coverage, so a ratio over fewer questions is left out.
    return { name, ...figureOf(ratio?.count === standing.scored ? ratio : null, 100) };
  });
  return {
    run: id,
    campaign: benchmark.campaign,
    benchmark: benchmark.name,
    model,
    organization,
    access,
    date: dateOf(benchmark),
    questions: standing.questions,
    scored: standing.scored,
    ...figureOf(standing.absolute, 100),
    relative: Object.fromEntries(relative.map(({ name, score }) => [name, score])),
    relativeIntervals: Object.fromEntries(relative.map(({ name, interval }) => [name, interval])),
    disciplines: Object.fromEntries(
      standing.disciplines.map(([name, mean]) => [name, rounded(mean && mean * 10, 2)]),
    ),
    repeated,
    flags: repeated > 0 ? [`repeated ${repeated} questions`] : [],
  };
}

/** What a run is ranked by, or why it isn't. */
function measureOf(
  contender: Contender,
  alike: Contender[],
  baseline: string | undefined,
): Estimate | string {
  if (!isComplete(contender) || !contender.standing.absolute) return 'incomplete';
  if (baseline === undefined) return contender.standing.absolute;
  const against = alike.find(
    ({ benchmark, model }) => benchmark === contender.benchmark && model === baseline,
  );
  if (!against) return `no run of ${baseline} on its draw`;
  if (!isComplete(against)) return `${baseline} is incomplete on its draw`;
  return ratioTo(contender, baseline) ?? `${baseline} scored 0 on its draw`;
}

/** Paired on a shared draw, and unpaired otherwise. */
function tied(a: Ranked, b: Ranked): boolean {
  if (a.contender.benchmark !== b.contender.benchmark)
    return !isReal(unpairedDifference(a.measure, b.measure));
  return !a.contender.standing.versus.find(({ model }) => model === b.contender.model)?.apart;
}

function rowsOf(ranked: Ranked[], baselines: string[]): BoardRow[] {
  return ranked.map((one) => {
    const ties = ranked.flatMap((other, place) => (other !== one && tied(one, other) ? place : []));
    const entry = entryOf(one.contender, baselines);
    const othersRepeated = one.runs.some((run) => run !== one.contender && run.repeated > 0);
    return {
      rank: 1 + ranked.findIndex(({ measure }) => measure.value < one.measure.value + NOISE),
      ...entry,
      flags: [
        ...entry.flags,
        ...(othersRepeated && entry.repeated === 0 ? ['another run repeated questions'] : []),
      ],
      evaluations: one.runs.length,
      ties,
      tiedWith: ties.map((place) => (ranked[place] as Ranked).contender.model),
    };
  });
}

function boardOf(alike: Contender[], baseline: string | undefined): Board {
  const { benchmark, terms, simulated } = alike.at(-1) as Contender;
  const baselines = [...new Set([baseline ?? [], ...alike.map((one) => one.terms.baselines)].flat())];
  const best = new Map<string, Ranked>();
  const unranked = [];
  for (const contender of alike) {
    const measure = measureOf(contender, alike, baseline);
    if (typeof measure === 'string') {
      unranked.push({ ...entryOf(contender, baselines), reason: measure });
      continue;
    }
    const who = `${organizationKey(contender.organization ?? '')}\n${contender.model.toLowerCase()}`;
    const before = best.get(who);
    const better = before && before.measure.value > measure.value + NOISE ? before : { contender, measure };
    best.set(who, { ...better, runs: [...(before?.runs ?? []), contender] });
  }
  const ranked = [...best.values()].sort(({ measure: a }, { measure: b }) =>
    Math.abs(a.value - b.value) < NOISE ? 0 : b.value - a.value,
  );
  return {
    type: benchmark.type,
    title: benchmarkOf(benchmark.type).title,
    bank: terms.bank,
    judges: benchmark.judges.map(({ endpoint }) => endpoint.model).sort(),
    conditions: terms.conditions,
    simulated,
    baselines,
    disciplines: [
      ...new Set(alike.flatMap(({ standing }) => standing.disciplines.map(([name]) => name))),
    ].sort(),
    rows: rowsOf(ranked, baselines),
    unranked,
  };
}

/** Boards for contenders that are given oldest first. */
export function boardsOf(contenders: Contender[], baseline?: string): Board[] {
  let groups: Contender[][] = [];
  for (const contender of contenders) {
    const alike = groups.find(([first]) => !unlikeness(first as Contender, contender)) ?? [];
    alike.push(contender);
    groups = [alike, ...groups.filter((group) => group !== alike)];
  }
  return groups
    .map((alike) => boardOf(alike, baseline))
    .sort((a, b) => Number(a.simulated) - Number(b.simulated));
}

async function resultsIn(
  db: Queryable,
  benchmark: ListedBenchmark,
  summaries: RunSummary[],
): Promise<OtherResult[]> {
  const { campaign, name, type, runs } = benchmark;
  const progress = await campaignProgress(db, campaign);
  return summaries.flatMap(({ model, score, maxScore }) => {
    const run = progress.find((one) => one.benchmark === name && one.model === model);
    if (!run) return [];
    const { id, status, simulated, provisional, items } = run;
    const organization = runs.find((one) => one.id === id)?.organization ?? null;
    const who = { run: id, campaign, benchmark: name, type, model, organization, date: dateOf(benchmark) };
    return { ...who, status, simulated, score, maxScore, provisional, items };
  });
}

/** The results of all campaigns but private ones, from their kept summaries. */
export async function leaderboard(
  db: Queryable,
  { baseline, summarize = summaryOf }: LeaderboardOptions = {},
): Promise<Leaderboard> {
  const contenders: Contender[] = [];
  const others: OtherResult[] = [];
  for (const benchmark of await listBenchmarks(db)) {
    if (benchmark.private) continue;
    const summaries = await summarize(db, benchmark);
    if (drawingOf(benchmark.type)) contenders.push(...contendersIn(benchmark, summaries));
    else others.unshift(...(await resultsIn(db, benchmark, summaries)));
  }
  if (baseline !== undefined && !contenders.some(({ model }) => model === baseline)) {
    const named = [...new Set(contenders.flatMap(({ terms }) => terms.baselines))];
    throw new InputError(
      `No model "${baseline}" is on the leaderboard.${named.length > 0 ? ` Its baselines are: ${named.join(', ')}.` : ''}`,
    );
  }
  return { baseline: baseline ?? null, boards: boardsOf(contenders, baseline), others };
}
