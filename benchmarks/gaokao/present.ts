import { modelLabel } from '../../schemas/status.js';
import {
  type BarsBlock,
  type Block,
  type Cell,
  rounded,
  type RunSummary,
  type TableBlock,
  type TextBlock,
} from '../../schemas/summary.js';
import { englishName, trackOfMaths } from './subjects.js';
import type { Details, PaperTotals, Total } from './totals.js';

export type Run = RunSummary<Details, PaperTotals[]>;

/** One paper, as each model sat it. */
export interface Sittings {
  name: string;
  models: { run: Run; totals: PaperTotals }[];
}

export function sittingsOf(runs: Run[]): Sittings[] {
  return (runs[0]?.figures ?? []).map(({ name }, index) => ({
    name,
    models: runs.map((run) => ({ run, totals: run.figures[index] as PaperTotals })),
  }));
}

export function markCell(mark: number | null | undefined, provisional: boolean): Cell {
  const shown = rounded(mark, 2);
  return shown !== null && provisional ? `${shown}*` : shown;
}

/** A row for each total that `pick` takes from a paper, and a column for each model. */
export function totalsTable(
  title: string,
  heading: string,
  { models }: Sittings,
  pick: (paper: PaperTotals) => Total[],
): TableBlock {
  const columns = models.map(({ totals }) => pick(totals));
  return {
    kind: 'table',
    title,
    columns: [heading, '满分', ...models.map(({ run }) => modelLabel(run))],
    rows: (columns[0] ?? []).map(({ name, fullMarks }, row) => [
      name,
      rounded(fullMarks, 2),
      ...columns.map((column) => markCell(column[row]?.total, column[row]?.provisional ?? false)),
    ]),
  };
}

/** The table of subjects and tracks, with what its stars and dashes mean. */
export function totalsBlocks(paper: Sittings): (TableBlock | TextBlock)[] {
  const all = ({ subjects, tracks }: PaperTotals): Total[] => [...subjects, ...tracks];
  const gaps = new Map<string, string[]>();
  for (const { run, totals } of paper.models) {
    const lines = all(totals).flatMap(({ name, missing }) => (missing ? `${name}: ${missing}.` : []));
    if (lines.length > 0) gaps.set(lines.join(' '), [...(gaps.get(lines.join(' ')) ?? []), run.model]);
  }
  const provisional = paper.models.some(({ totals }) => all(totals).some((total) => total.provisional));
  const notes = [
    ...(provisional
      ? ["Totals with * are provisional: they hold a judge's marks, or too few teachers'."]
      : []),
    ...[...gaps].map(([lines, models]) => `Missing for ${models.join(', ')}. ${lines}`),
  ];
  return [
    totalsTable(`${paper.name}: totals`, '科目', paper, all),
    ...notes.map((text) => ({ kind: 'text', text }) as const),
  ];
}

function scoredSoFar({ name, models }: Sittings): TableBlock[] {
  if (models.every(({ totals }) => totals.subjects.every(({ total }) => total !== null))) return [];
  const rows = (models[0]?.totals.subjects ?? []).map((subject, row) => [
    subject.name,
    ...models.map(({ totals }) => {
      const { score = null, maxScore } = totals.subjects[row] ?? {};
      return score === null ? null : `${rounded(score, 2)} / ${rounded(maxScore, 2)}`;
    }),
  ]);
  const columns = ['科目', ...models.map(({ run }) => modelLabel(run))];
  return [{ kind: 'table', title: `${name}: the scored questions alone`, columns, rows }];
}

/** Its labels are English, since the font that ships with Proctor has no Chinese. */
function chart({ name, models }: Sittings, index: number): BarsBlock {
  return {
    kind: 'bars',
    id: `subjects-${index + 1}`,
    title: `${name}: % of the scored questions' points`,
    max: 100,
    categories: (models[0]?.totals.subjects ?? []).map((subject) => chartName(subject.name)),
    series: models.map(({ run, totals }) => ({
      name: modelLabel(run),
      bars: totals.subjects.map(({ score, maxScore }) =>
        score === null ? null : { value: rounded((100 * score) / maxScore, 1) },
      ),
    })),
  };
}

function chartName(subject: string): string {
  const track = trackOfMaths(subject);
  return englishName(subject) + (track ? { 理科: ' (science)', 文科: ' (arts)' }[track] : '');
}

export function present(runs: Run[]): Block[] {
  return sittingsOf(runs).flatMap((paper, index) => [
    ...totalsBlocks(paper),
    ...scoredSoFar(paper),
    chart(paper, index),
  ]);
}
