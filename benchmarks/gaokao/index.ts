import type { Benchmark } from '../benchmark.js';
import { itemsOf } from './items.js';
import { load } from './load.js';
import { present } from './present.js';
import { readAnswers } from './read-answers.js';
import type { Types } from './record/context.js';
import { record } from './record/index.js';
import { judging, rule } from './rule.js';
import { simulate } from './simulate.js';
import { settingsSchema } from './spec.js';
import { scoreRun } from './totals.js';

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
