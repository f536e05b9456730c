import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { expect, test } from 'vitest';
import type { Details } from '../../benchmarks/gaokao/totals.js';
import { jsonl } from '../gaokao/paper-fixtures.js';
import { publishedData } from '../support/published-data.js';
import { sandbox } from '../support/sandbox.js';

interface TeachersMark {
  subject: string;
  model: string;
  part: string;
  full_marks: number;
  mark: number;
}
interface Entry {
  entry: string;
  subjects: Record<string, number>;
  理科总分: number;
  文科总分: number;
}
interface SubjectTable {
  sections: { name: string; parts: string[] }[];
  rows: { model: string; sections: Record<string, number> }[];
}

/** An entry's names in the subjects' tables: with its vision model, and alone where images were dropped. */
const NAMES: Record<string, string[]> = {
  'InternLM-WQX+VL-20B': ['书生·浦语-文曲星-20B+VL-20B', '书生·浦语-文曲星-20B'],
  'GPT-4o': ['GPT-4o'],
  'Qwen2-72B+VL-7B': ['Qwen2-72B+VL-7B', 'Qwen2-72B'],
  'Yi-34B+VL-34B': ['Yi-1.5-34B+VL-34B', 'Yi-1.5-34B'],
  'Qwen2-57B+VL-7B': ['Qwen2-57B+VL-7B', 'Qwen2-57B'],
  'GLM4-9B+VL-9B': ['GLM4-9B+4v-9B', 'GLM4-9B'],
  'Mixtral 8x22B': ['Mixtral 8x22B'],
};

const box = await sandbox();
const read = (name: string) => readFile(publishedData('gaokao-eval', name), 'utf8');
const published: { entries: Entry[]; subject_tables: Record<string, SubjectTable> } = JSON.parse(
  await read('totals.json'),
);
const marks: TeachersMark[] = (await read('marks.jsonl'))
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const tableRow = (entry: string, subject: string) =>
  NAMES[entry]!.flatMap((name) =>
    published.subject_tables[subject]!.rows.filter(({ model }) => model === name),
  )[0]!;
const marksOf = (entry: string, subject: string) =>
  marks.filter((mark) => mark.subject === subject && mark.model === tableRow(entry, subject).model);

// The questions are unpublished, so the paper is their numbers, sections and points, and teachers mark all of it.
test("the teachers' marks, imported from a sheet, give the published totals of seven entries", async () => {
  const entries = Object.keys(NAMES);
  const items: string[] = [];
  for (const [subject, { sections }] of Object.entries(published.subject_tables)) {
    const asked = marksOf('GPT-4o', subject).filter(({ part }) => part !== '0');
    const questions = [...new Set(asked.map(({ part }) => part.split('.')[0]!))].map((id) => {
      const own = asked.filter(({ part }) => part.split('.')[0] === id);
      const section = sections.find(({ parts }) => parts.includes(own[0]!.part))!.name;
      items.push(`新课标/${subject}/${id}`);
      return {
        id,
        section,
        prompt: `第 ${id} 题`,
        type: 'open',
        parts: own.map(({ part, full_marks }) => ({ label: `#${part}`, points: full_marks })),
      };
    });
    await box.write(`papers/新课标/${subject}.jsonl`, jsonl(...questions));
  }
  await box.write('papers/新课标/paper.yaml', 'granted: { 英语: { 听力: 30 } }');
  await box.write(
    'answers.jsonl',
    jsonl(
      ...entries.flatMap((model, sitter) =>
        items.map((item) => ({ model, item, output: `sitter ${sitter}` })),
      ),
    ),
  );

  const waiting = await box.run({
    name: 'totals',
    models: entries.map((name) => ({ name, answers: 'answers.jsonl' })),
    benchmarks: [{ type: 'gaokao', papers: 'papers', teachers: 1 }],
  });
  expect(waiting.status).toBe('marking');
  expect(waiting.runs[0]!.details).toMatchObject({
    papers: { 新课标: { tracks: { 理科总分: null, 文科总分: null } } },
  });

  expect((await box.cli(['marks', 'export', 'totals', '--out', 'sheet.csv'])).code).toBe(0);
  const rows: Record<string, string>[] = parse(await readFile(join(box.folder, 'sheet.csv')), {
    bom: true,
    columns: true,
  });
  let sitter = '';
  const filled = rows.map((row) => {
    const [, subject, id] = row.item!.split('/');
    sitter = entries[Number(/sitter (\d)/.exec(row.answer!)?.[1])] ?? sitter;
    const own = marksOf(sitter, subject!).filter(({ part }) => part.split('.')[0] === id);
    return {
      ...row,
      mark: (own.length === 1 ? own[0] : own.find(({ part }) => `#${part}` === row.part))!.mark,
    };
  });
  await box.write('sheet.csv', stringify(filled, { header: true }));
  const imported = await box.cli([
    'marks',
    'import',
    'totals',
    'sheet.csv',
    '--teacher',
    'published',
    '--out',
    'report',
  ]);
  expect(imported.code, imported.stderr).toBe(0);

  const { status, runs } = (await box.cli(['status', 'totals', '--json'])).json;
  expect([status, runs.length]).toEqual(['complete', 7]);
  for (const { model, details } of runs as { model: string; details: Details }[]) {
    const { subjects, 理科总分, 文科总分 } = published.entries.find(({ entry }) => entry === model)!;
    const { breakdown, ...totals } = details.papers.新课标!;
    expect(totals, model).toEqual({ subjects, tracks: { 理科总分, 文科总分 }, provisional: [], missing: [] });
    for (const { name, sections } of breakdown)
      expect(
        Object.fromEntries(sections.map((section) => [section.name, section.total])),
        `${model} ${name}`,
      ).toEqual(tableRow(model, name).sections);
  }
  const column = 2 + runs.findIndex(({ model }: { model: string }) => model === 'GPT-4o');
  const record = await readFile(join(box.folder, 'report/results/README.md'), 'utf8');
  const cell = (track: string) =>
    record
      .split('\n')
      .find((line) => line.startsWith(`| ${track} | 750 |`))
      ?.slice(2, -2)
      .split(' | ')[column];
  expect([cell('理科总分'), cell('文科总分')]).toEqual(['467', '531']);
});
