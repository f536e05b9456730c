import type { Benchmark } from '../benchmark.js';
import { itemsOf } from './items.js';
import { load } from './load.js';
import { present } from './present.js';
import { readAnswers } from './read-answers.js';
import { record } from './record/index.js';
import { judging, rule } from './rule.js';
import { simulate } from './simulate.js';
import { type Data, type Settings, settingsSchema, type Spec } from './spec.js';
import { type Details, type PaperTotals, scoreRun } from './totals.js';

export interface Types {
  settings: Settings;
  spec: Spec;
  data: Data;
  details: Details;
  figures: PaperTotals[];
}

/** Lei et al., arXiv 2412.10056; github.com/open-compass/GAOKAO-Eval. */
export const gaokao: Benchmark<Types> = {
  type: 'gaokao',
  title: 'GAOKAO-Eval',
  settings: settingsSchema,
  load,
  adjustable: ['teachers', 'notes'],
  preparation: { step: 'renderImages', items: itemsOf },
  rule,
  judging,
  teachers: (spec) => spec.teachers,
  summarize: ({ spec, items, runs }) => runs.map(({ results }) => scoreRun(spec, items, results)),
  present: (_, runs) => present(runs),
  record,
  subjectOf: (item) => item.data.subject,
  readAnswers,
  simulate,
  demo: { papers: 'papers' },
};
