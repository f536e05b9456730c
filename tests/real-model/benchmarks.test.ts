import { expect, test } from 'vitest';
import { FLAGS } from '../../schemas/item.js';
import { sandbox } from '../support/sandbox.js';
import { startLlamaServer, WINDOW } from './llama-server.js';

const box = await sandbox();
const baseUrl = await startLlamaServer();
const endpoint = { model: 'smollm2', baseUrl, concurrency: 1, params: { max_tokens: 48 } };
const CAPITALS = { France: 'Paris', Japan: 'Tokyo', Italy: 'Rome', Egypt: 'Cairo' };

test('all three benchmarks run against a real model, which also judges', { timeout: 1_800_000 }, async () => {
  const rows = Object.entries(CAPITALS).map(([land, city]) => `What is the capital of ${land}?,${city}`);
  await box.write('bank.csv', ['question,answer', ...rows].join('\n'));
  const paper = [
    { prompt: 'Which of these is a fruit?\nA. Stone\nB. Apple\nC. Iron\nD. Glass', answer: 'B' },
    {
      prompt: 'Describe the seasons of the year at length.',
      answer: 'Spring, summer, autumn, winter.',
      points: 4,
    },
  ];
  await box.write('papers/trial/英语.jsonl', paper.map((question) => JSON.stringify(question)).join('\n'));
  const file = await box.campaignFile({
    name: 'real',
    models: [{ name: 'smollm2', organization: 'Hugging Face', access: 'weights', ...endpoint }],
    judges: [{ name: 'judge', ...endpoint }],
    benchmarks: [
      { type: 'counting-stars', contextTokens: 1.5 * WINDOW, stars: 4, lengths: 4 },
      { type: 'llmeval', bank: 'bank.csv', questions: 4 },
      { type: 'gaokao', papers: 'papers' },
    ],
  });
  const { code, json } = await box.cli(['run', file, '--json']);
  console.log((await box.cli(['status', 'real'])).stdout);
  const items = await box.rows('real');
  const of = (benchmark: string) => items.filter((item) => item.benchmark === benchmark);

  expect(json.simulated).toBe(false);
  expect(of('counting-stars').map((item) => item.flags.includes(FLAGS.overWindow))).toEqual([
    false,
    false,
    true,
    true,
  ]);
  expect(
    of('llmeval')
      .map((item) => item.output)
      .join(),
  ).toContain('Paris');
  expect(of('gaokao').some((item) => item.flags.includes(FLAGS.cutOff))).toBe(true);
  for (const item of items.filter(({ flags }) => !flags.includes(FLAGS.overWindow)))
    expect(item).toMatchObject({
      finishReason: expect.stringMatching(/^(stop|length)$/),
      inputTokens: expect.any(Number),
    });

  // So small a judge often writes no verdict. That must leave an item unscored, and nothing else may.
  const unscored = items.filter((item) => item.status !== 'scored');
  for (const item of unscored)
    expect(item).toMatchObject({ score: null, error: expect.stringContaining('No verdict') });
  expect(code).toBe(unscored.length > 0 ? 3 : 0);
});
