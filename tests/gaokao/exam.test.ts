import sharp from 'sharp';
import { expect, test } from 'vitest';
import { mockEndpoint } from '../support/mock-endpoint.js';
import { sandbox } from '../support/sandbox.js';
import { jsonl, plainImage } from './paper-fixtures.js';

const box = await sandbox();
await box.write('data/img/0_0.png', await plainImage(149, 59));
await box.write(
  'data/甲卷/物理.jsonl',
  jsonl(
    { prompt: '若 a<b，<img alt="" src="data/img/0_0.png" width="9px"/>则选哪项？', answer: 'B', points: 6 },
    { prompt: '哪些正确？', answer: 'BD', points: 6 },
    { prompt: '求加速度。', answer: 'a = 2', points: 10 },
  ),
);
await box.write('data/甲卷/语文.jsonl', jsonl({ q_main: '请写一篇文章。', answer: '略', points: 60 }));
await box.write('data/甲卷/paper.yaml', 'tracks: { 总分: [语文, 物理] }');
const exam = { type: 'gaokao', papers: 'data' };

test('text models, vision models and pairs each get their form of a question, and a judge marks the rest', async () => {
  const models = await mockEndpoint(({ prompt }) =>
    prompt.includes('文章') ? { content: '开头', finishReason: 'length' } : 'B',
  );
  const judge = await mockEndpoint(() => '【总分】4分');
  const status = await box.run({
    name: 'judged',
    models: [
      { name: 'text', baseUrl: models.url },
      { name: 'sees', baseUrl: models.url, vision: true },
      { name: 'pair', baseUrl: models.url, vision: { model: 'pair-vl', baseUrl: models.url } },
    ],
    judges: [{ name: 'judge', baseUrl: judge.url }],
    benchmarks: [exam],
  });

  const first = models.calls.filter(({ prompt }) => prompt.startsWith('若'));
  expect(first.map(({ model, prompt, images }) => [model, prompt, images.length]).sort()).toEqual([
    ['pair-vl', '若 a<b，<IMAGE 0> 则选哪项？', 1],
    ['sees', '若 a<b，<IMAGE 0> 则选哪项？', 1],
    ['text', '若 a<b，则选哪项？', 0],
  ]);
  expect(models.calls.filter(({ model }) => model === 'pair-vl')).toHaveLength(1);
  const sent = Buffer.from(first.flatMap(({ images }) => images)[0]!.split(',')[1]!, 'base64');
  expect(await sharp(sent).metadata()).toMatchObject({ width: 269, height: 99 });
  expect(first[0]!.body).toMatchObject({ temperature: 0, max_tokens: 2048 });
  expect(models.calls.find(({ prompt }) => prompt.includes('文章'))!.body).toMatchObject({
    temperature: 1,
    top_p: 0.9,
    max_tokens: 2048,
  });

  expect(judge.calls).toHaveLength(6);
  expect(status.status).toBe('complete');
  expect(status.runs[0]).toMatchObject({
    score: 17,
    maxScore: 82,
    flags: { 'cut-off': 1 },
    details: {
      papers: {
        甲卷: {
          subjects: { 语文: 4, 物理: 13 },
          tracks: { 总分: 17 },
          provisional: ['语文', '物理', '总分'],
        },
      },
    },
  });
});

test('with no judge, written answers wait for teachers, and the totals say so', async () => {
  const answers = [
    { item: '甲卷/语文/1', output: '' },
    { item: '甲卷/物理/1', output: 'B' },
    { item: '甲卷/物理/2', output: '这道题很难。' },
    { item: '甲卷/物理/3', output: 'a = 2' },
  ];
  await box.write('answers.jsonl', jsonl(...answers));
  const status = await box.run({
    name: 'waiting',
    models: [{ name: 'elsewhere', answers: 'answers.jsonl' }],
    benchmarks: [exam],
  });

  expect(status.status).toBe('marking');
  expect(status.runs[0]).toMatchObject({ score: 6, maxScore: 72 });
  expect(status.runs[0]!.details).toMatchObject({
    papers: {
      甲卷: {
        subjects: { 语文: 0, 物理: null },
        tracks: { 总分: null },
        missing: ['物理: 1 question not yet marked (3)', '总分: no total yet in 物理'],
      },
    },
  });
  expect((await box.rows('waiting')).map(({ item, score, flags }) => [item, score, flags])).toEqual([
    ['甲卷/语文/1', 0, ['empty']],
    ['甲卷/物理/1', 6, []],
    ['甲卷/物理/2', 0, ['unreadable']],
    ['甲卷/物理/3', null, []],
  ]);
});
