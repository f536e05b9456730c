import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { jsonl } from '../gaokao/paper-fixtures.js';
import { publishedData } from '../support/published-data.js';
import { sandbox } from '../support/sandbox.js';

interface Row {
  subject: string;
  model: string;
  number: number;
  sub: number | null;
  key: string;
  full_marks: number;
  multi: boolean;
  output: string;
  mark: number;
  mark_from: 'question' | 'section';
}

const rows: Row[] = readFileSync(publishedData('gaokao-eval', 'choice.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const idOf = ({ model, number }: Row) => `${model}-${number}`;
const itemOf = (row: Row) => `新课标/${row.subject}/${idOf(row)}`;

/** Each output is a question of its own. The texts are unpublished, so the rules have the reply alone to go by. */
function questionOf(row: Row) {
  const parts = rows
    .filter((other) => itemOf(other) === itemOf(row))
    .map(({ key, full_marks, multi }) => ({
      answer: key,
      points: full_marks,
      type: multi ? 'multi-choice' : 'choice',
    }));
  // In 语文, written answers follow the choices.
  const written = row.subject === '语文' ? [{ answer: '略', points: 1, type: 'open' }] : [];
  return { id: idOf(row), prompt: idOf(row), ...(row.sub ? { parts: [...parts, ...written] } : parts[0]) };
}

const box = await sandbox();
const outputs = rows.filter(({ sub }) => (sub ?? 1) === 1);
for (const subject of new Set(rows.map((row) => row.subject)))
  await box.write(
    `papers/新课标/${subject}.jsonl`,
    jsonl(...outputs.filter((row) => row.subject === subject).map(questionOf)),
  );
await box.write('answers.jsonl', jsonl(...outputs.map((row) => ({ item: itemOf(row), output: row.output }))));
await box.run({
  name: 'choices',
  models: [{ name: 'recorded', answers: 'answers.jsonl' }],
  benchmarks: [{ type: 'gaokao', papers: 'papers' }],
});
const marked = new Map((await box.rows('choices')).map(({ item, marks }) => [item, marks]));

test.each([
  { what: 'stand-alone questions', count: 378, least: 0.96, holds: (row: Row) => row.sub === null },
  {
    what: 'sub-questions with their own mark',
    count: 140,
    least: 0.9,
    holds: (row: Row) => row.sub !== null && row.mark_from === 'question',
  },
  {
    what: "sub-questions whose mark follows from a section's",
    count: 114,
    least: 0.9,
    holds: (row: Row) => row.mark_from === 'section',
  },
])("rules alone give the teachers' mark on $what", ({ what, count, least, holds }) => {
  const own = rows.filter(holds);
  const agreed = own.filter(
    (row) => marked.get(itemOf(row))?.find(({ part }) => part === (row.sub ?? 1) - 1)?.score === row.mark,
  );
  console.log(`${what}: ${agreed.length} of ${own.length}`);
  expect(own).toHaveLength(count);
  expect(agreed.length / count).toBeGreaterThanOrEqual(least);
});
