import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readVerdict } from '../../benchmarks/gaokao/judging.js';
import { publishedData } from '../support/published-data.js';
import { sandbox } from '../support/sandbox.js';

interface Example {
  index: number;
  score: number;
  standard_answer: string[];
  model_output: string;
  model_answer: string[];
  model_correction: string;
  model_correction_score: (number | null)[];
}

const read = (name: string) =>
  JSON.parse(readFileSync(publishedData('gaokao-bench', 'Results', name), 'utf8'));
const files = readdirSync(publishedData('gaokao-bench', 'Results')).filter((name) =>
  name.startsWith('gpt-4'),
);
const sets = (judged: boolean): { keyword: string; example: Example[] }[] =>
  files.filter((name) => name.includes('judged') === judged).map(read);

const box = await sandbox();
await box.run({
  name: 'bench',
  models: [{ name: 'gpt-4-0314', answers: publishedData('gaokao-bench', 'Results') }],
  benchmarks: [{ type: 'gaokao', papers: publishedData('gaokao-bench') }],
});
const rows = new Map((await box.rows('bench')).map((row) => [row.item.split('/').at(-1), row]));

/** The authors' points for their own reading: all for the key, and half for a part of it. */
const pointsFor = (letters: string, key: string, points: number) =>
  letters === key
    ? points
    : letters !== '' && [...letters].every((letter) => key.includes(letter))
      ? points / 2
      : 0;

const parts = sets(false).flatMap(({ keyword, example }) =>
  example.flatMap(({ index, score, standard_answer: keys, model_answer: theirs, model_output: output }) =>
    keys.map((key, part) => {
      const mark = rows.get(`${keyword}_${index}`)?.marks.find((one) => one.part === part);
      return {
        set: keyword,
        name: `${keyword.replace(/^[\d-]+_|_MCQs$/g, '')} ${index}`,
        answer: output.split('【答案】').at(-1) ?? '',
        theirs: theirs[part] ?? '',
        ours: /^选 ([A-H]+)/.exec(mark?.comment ?? '')?.[1] ?? '',
        theirPoints: pointsFor(theirs[part] ?? '', key.trim(), score),
        ourPoints: mark?.score ?? NaN,
      };
    }),
  ),
);

/** As docs/marking.md lists them. The authors take an output's last letter, whatever stands around it. */
const NAMES_SEVERAL = [
  'Biology 1',
  'Biology 36',
  'Biology 63',
  'Biology 106',
  'Biology 146',
  'Math_I 83',
  'Math_I 102',
  'Math_I 172',
  'Math_I 182',
];
const NAMES_NONE = [
  'Biology 9',
  'Biology 37',
  'Biology 84',
  'Math_I 10',
  'Math_I 16',
  'Math_I 17',
  'Math_I 118',
  'Math_I 167',
  'Math_I 190',
  'Math_I 195',
];
const POINTS_LOST = { 'Biology 1': 6, 'Biology 36': 6, 'Biology 106': 6, 'Math_I 118': 5, 'Math_I 182': 5 };

test("GPT-4's outputs get the authors' points on 99% of sub-questions", () => {
  const differing = parts.filter(({ ourPoints, theirPoints }) => ourPoints !== theirPoints);
  expect(parts).toHaveLength(1340);
  expect(1 - differing.length / parts.length).toBeGreaterThanOrEqual(0.99);
  expect(Object.fromEntries(differing.map((part) => [part.name, part.theirPoints - part.ourPoints]))).toEqual(
    POINTS_LOST,
  );
});

test('the letters differ only where the answer names several options, or none', () => {
  const differing = parts.filter(({ ours, theirs }) => ours !== theirs);
  expect(differing.filter(({ ours }) => ours !== '').map(({ name }) => name)).toEqual(NAMES_SEVERAL);
  expect(differing.filter(({ ours }) => ours === '').map(({ name }) => name)).toEqual(NAMES_NONE);
  for (const { ours, answer } of differing) expect(answer.replace(/[^A-D]/g, '')).toBe(ours);
});

test('the listed differences account for the published points', () => {
  const subjects = Object.values<{ type: object }>(read('correction_score.json').subject);
  const published = Object.assign({}, ...subjects.map(({ type }) => type));
  for (const { keyword } of sets(false)) {
    const own = parts.filter(({ set }) => set === keyword);
    const lost = Object.entries(POINTS_LOST).filter(([name]) => own.some((part) => part.name === name));
    const points = [...own.map(({ ourPoints }) => ourPoints), ...lost.map(([, some]) => some)];
    expect(
      points.reduce((sum, some) => sum + some),
      keyword,
    ).toBe(published[keyword].correct_score);
  }
});

test("the recorded judge's replies are read as the authors read them", () => {
  const replies = sets(true).flatMap(({ example }) => example);
  expect(replies).toHaveLength(156);
  expect(
    replies.map(({ model_correction, score, model_output }) =>
      readVerdict(model_correction, score, model_output),
    ),
  ).toEqual(replies.map(({ model_correction_score: [mark = null] }) => mark));
});
