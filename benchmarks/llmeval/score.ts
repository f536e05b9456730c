import type { Reply, Ruling } from '../../schemas/item.js';
import type { RunScore } from '../../schemas/summary.js';
import type { Scoresheet } from '../benchmark.js';
import { type Figure, figureOf, meanOf, ratioOf, type Sample, samplesBy } from '../intervals.js';
import { type Data, type Spec, STARS } from './spec.js';

/** On a scale of 10. */
export interface GroupScore {
  score: number | null;
  interval: Figure['interval'];
  scored: number;
  total: number;
}

export type Details = {
  /** By baseline: this run's stars as a percentage of the baseline's, on the questions scored for both. */
  relative: Record<string, number | null>;
  relativeIntervals: Record<string, Figure['interval']>;
  relativeQuestions: Record<string, number>;
  disciplines: Record<string, GroupScore>;
};

export interface Figures {
  subdisciplines: Record<string, GroupScore>;
  types: Record<string, GroupScore>;
}

/** An answer with nothing in it needs no judge. */
export function rule(_item: unknown, { output }: Pick<Reply, 'output'>): Ruling {
  return output.trim() === '' ? { scores: [0], reasons: ['No answer was given.'] } : { scores: [null] };
}

function scoresBy(sample: Sample, groups: string[]): Record<string, GroupScore> {
  const named = samplesBy(sample, groups).filter(([group]) => group !== '');
  return Object.fromEntries(
    named.map(([group, own]) => {
      const mean = meanOf(own);
      const coverage = {
        scored: own.scores.filter((score) => score !== null).length,
        total: own.scores.length,
      };
      return [group, { ...(mean ? figureOf(mean, 10) : { score: null, interval: null }), ...coverage }];
    }),
  );
}

export function summarize({ spec, items, runs }: Scoresheet<Spec, Data>): RunScore<Details, Figures>[] {
  const strata = items.map(({ data }) => data.discipline);
  const subdisciplines = items.map(
    ({ data }) => data.subdiscipline && `${data.discipline} / ${data.subdiscipline}`,
  );
  const types = items.map(({ data }) => data.type);
  const samples = runs.map(({ results }) => ({
    strata,
    scores: results.map(({ score }) => (score === null ? null : score / STARS)),
  }));

  return samples.map((sample) => {
    const mean = meanOf(sample);
    const ratios = spec.baselines.map((name) => {
      const baseline = samples[runs.findIndex(({ model }) => model === name)];
      const ratio = baseline && ratioOf(sample, baseline);
      return {
        name,
        count: ratio?.count ?? 0,
        ...(ratio ? figureOf(ratio, 100) : { score: null, interval: null }),
      };
    });
    return {
      ...(mean ? figureOf(mean, 100) : { score: null, interval: null }),
      maxScore: 100,
      details: {
        relative: Object.fromEntries(ratios.map(({ name, score }) => [name, score])),
        relativeIntervals: Object.fromEntries(ratios.map(({ name, interval }) => [name, interval])),
        relativeQuestions: Object.fromEntries(ratios.map(({ name, count }) => [name, count])),
        disciplines: scoresBy(sample, strata),
      },
      figures: { subdisciplines: scoresBy(sample, subdisciplines), types: scoresBy(sample, types) },
    };
  });
}
