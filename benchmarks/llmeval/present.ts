import { modelLabel } from '../../schemas/status.js';
import type { BarsBlock, Block, Cell, RunSummary, TableBlock } from '../../schemas/summary.js';
import { withInterval } from '../intervals.js';
import type { Details, Figures, GroupScore } from './score.js';
import type { Spec } from './spec.js';

type Run = RunSummary<Details, Figures>;

function overall(spec: Spec, runs: Run[]): TableBlock {
  return {
    kind: 'table',
    title: 'Scores, with 95% intervals',
    columns: ['model', 'scored', 'absolute', ...spec.baselines.map((name) => `relative to ${name}`)],
    rows: runs.map((run) => {
      const { disciplines, relative, relativeIntervals, relativeQuestions } = run.details;
      const scored = Object.values(disciplines).reduce((sum, group) => sum + group.scored, 0);
      return [
        modelLabel(run),
        `${scored}/${spec.questions}`,
        withInterval(run.score, run.interval),
        ...spec.baselines.map((name) => {
          const [text, shared] = [
            withInterval(relative[name], relativeIntervals[name]),
            relativeQuestions[name] ?? 0,
          ];
          return text && shared < scored ? `${text}, ${shared} scored for both` : text;
        }),
      ];
    }),
  };
}

function byGroup(
  heading: string,
  runs: Run[],
  groupsOf: (run: Run) => Record<string, GroupScore>,
): TableBlock[] {
  const groups = runs.map(groupsOf);
  const cell = (group: GroupScore | undefined): Cell => {
    const text = withInterval(group?.score, group?.interval);
    return group && text && group.scored < group.total ? `${text}, ${group.scored} scored` : text;
  };
  const rows = Object.entries(groups[0] ?? {}).map(([name, { total }]) => [
    name,
    total,
    ...groups.map((own) => cell(own[name])),
  ]);
  const columns = [heading, 'questions', ...runs.map(modelLabel)];
  return rows.length > 0 ? [{ kind: 'table', title: `By ${heading}, out of 10`, columns, rows }] : [];
}

function charts(runs: Run[]): BarsBlock[] {
  const bar = ({ score, interval }: Pick<Run, 'score' | 'interval'>): BarsBlock['series'][0]['bars'][0] =>
    score === null ? null : { value: score, interval };
  return [
    {
      kind: 'bars',
      id: 'scores',
      title: 'LLMEval-3: absolute score, with its 95% interval',
      max: 100,
      categories: runs.map(modelLabel),
      series: [{ name: 'absolute', bars: runs.map(bar) }],
    },
    {
      kind: 'bars',
      id: 'disciplines',
      title: 'LLMEval-3: by discipline, out of 10',
      max: 10,
      categories: Object.keys(runs[0]?.details.disciplines ?? {}),
      series: runs.map((run) => ({
        name: modelLabel(run),
        bars: Object.values(run.details.disciplines).map(bar),
      })),
    },
  ];
}

export function present(spec: Spec, runs: Run[]): Block[] {
  return [
    overall(spec, runs),
    ...charts(runs),
    ...byGroup('discipline', runs, (run) => run.details.disciplines),
    ...byGroup('sub-discipline', runs, (run) => run.figures.subdisciplines),
    ...byGroup('type', runs, (run) => run.figures.types),
  ];
}
