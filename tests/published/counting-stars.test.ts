import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { starsIn } from '../../benchmarks/counting-stars/prompts.js';
import { mockEndpoint } from '../support/mock-endpoint.js';
import { publishedData } from '../support/published-data.js';
import { sandbox } from '../support/sandbox.js';

const box = await sandbox();
const data = (name: string) => publishedData('counting-stars', name);
const rowsOf = (name: string) =>
  readFileSync(data(name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

async function run(name: string, models: object[], benchmark: object) {
  const file = await box.campaignFile({
    name,
    models,
    benchmarks: [{ type: 'counting-stars', ...benchmark }],
  });
  return box.cli(['run', file, '--json']);
}

test.each([
  ['GPT-4 Turbo', 'Counting_Stars_32_16.jsonl', 'results/stone_gpt4_32_16.txt', 501 / 512, '0.979'],
  ['Moonshot', 'results/EN_kimi_32_32.txt', 'results/EN_kimi_32_32.txt', 917 / 1024, '0.896'],
])("%s's published answers give the published score", async (name, tests, results, exact, published) => {
  const recorded = new Map(rowsOf(results).map((row) => [row.question, row]));
  const endpoint = await mockEndpoint(({ prompt }) => ({
    content: recorded.get(prompt).answer,
    promptTokens: recorded.get(prompt).prompt_tokens,
  }));
  const { code, json } = await run(
    name,
    [
      { name: 'replay', baseUrl: endpoint.url },
      { name: 'file', answers: data(results) },
    ],
    { file: data(tests) },
  );

  expect(code).toBe(0);
  for (const { score, flags, details } of json.runs) {
    expect([score, score.toFixed(3), flags]).toEqual([exact, published, {}]);
    if (name === 'GPT-4 Turbo') expect(details.byLength.at(-1).promptTokens).toBe(126_038 - 17);
  }
  expect(endpoint.calls).toHaveLength(recorded.size);
  expect(endpoint.calls[0]!.body).toMatchObject({
    temperature: 0,
    frequency_penalty: 0,
    presence_penalty: 0,
  });
});

test('the reasoning file gives 1 for the right counts and 0.25 for the wrong ones', async () => {
  const endpoint = await mockEndpoint(({ model, prompt }) =>
    JSON.stringify({
      little_penguin: starsIn(prompt).map((star) => (model === 'right' ? star.count : star.wrong)),
    }),
  );
  const models = ['right', 'wrong'].map((name) => ({ name, baseUrl: endpoint.url }));
  const { json } = await run('reasoning', models, { file: data('reasoning-en.jsonl') });
  expect(json.runs.map((entry: { score: number }) => entry.score)).toEqual([1, 0.25]);
});

test('the file without a sky is refused before any call', async () => {
  const endpoint = await mockEndpoint();
  const { code, stderr } = await run('no-sky', [{ name: 'm', baseUrl: endpoint.url }], {
    file: data('no-sky.jsonl'),
  });
  expect(code).toBe(2);
  expect(stderr).toMatch(
    /no-sky.jsonl:1: the prompt claims a size of 5,800, but has only \d+ characters of sky/,
  );
  expect([...endpoint.calls, ...endpoint.checks]).toEqual([]);
});

test.each([
  ['zh', 'sky/The_Story_of_the_Stone.txt', 256_000],
  ['en', 'sky/PaulGrahamEssays', 128_000],
])("the authors' %s sky makes tests of the lengths asked for", async (language, sky, contextTokens) => {
  const benchmarks = [{ type: 'counting-stars', sky: data(sky), task: 'reasoning', contextTokens }];
  const { runs } = await box.run({
    name: `sky-${language}`,
    models: [{ name: 'perfect', baseUrl: 'simulated' }],
    benchmarks,
  });
  expect(runs[0]!.score).toBe(1);
  for (const { item, promptTokens } of runs[0]!.details.byLength as {
    item: string;
    promptTokens: number;
  }[]) {
    expect(promptTokens / (Number(item) - 224)).toBeGreaterThanOrEqual(0.99);
    expect(promptTokens / (Number(item) - 224)).toBeLessThanOrEqual(1);
  }
});
