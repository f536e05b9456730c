import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import type { LoadContext } from '../../benchmarks/benchmark.js';
import { builtInSky } from '../../benchmarks/counting-stars/built-in-sky.js';
import { makeStars } from '../../benchmarks/counting-stars/generate.js';
import { itemsOf, load } from '../../benchmarks/counting-stars/load.js';
import { officialRow } from '../../benchmarks/counting-stars/official.js';
import { question, starsIn } from '../../benchmarks/counting-stars/prompts.js';
import { settingsSchema } from '../../benchmarks/counting-stars/spec.js';
import { tokenCounter } from '../../benchmarks/counting-stars/tokens.js';
import { filesIn } from '../../infra/files/files.js';
import { memoryBlobs } from '../support/memory-blobs.js';
import { scratchFolder } from '../support/stack.js';

const folder = await scratchFolder();
afterAll(() => rm(folder, { recursive: true }));
const count = await tokenCounter('cl100k_base');

async function generate(settings: object) {
  const context = { files: filesIn(folder), blobs: memoryBlobs() } as LoadContext;
  const { spec } = await load(settingsSchema.parse(settings), context);
  const items = [];
  for await (const item of itemsOf(spec, context.blobs)) items.push(item);
  return items;
}

test.each([
  ['en', 'acquisition', 32, 16_000],
  ['en', 'reasoning', 8, 4000],
  ['zh', 'acquisition', 256, 30_000],
  ['zh', 'reasoning', 32, 16_000],
] as const)(
  '%s %s with %i stars has real lengths and even stars',
  async (language, task, stars, contextTokens) => {
    const items = await generate({ language, task, stars, contextTokens, lengths: 4, answerTokens: 100 });
    expect(items.map((item) => item.data.size)).toEqual([1, 2, 3, 4].map((n) => (n * contextTokens) / 4));
    for (const { prompt, tokens, data } of items) {
      expect(count(prompt)).toBe(tokens);
      expect(tokens).toBeLessThanOrEqual(data.size - 100);
      expect(tokens).toBeGreaterThanOrEqual((data.size - 100) * 0.99);
      const found = starsIn(prompt);
      expect(found).toMatchObject(data.stars);
      expect(prompt.slice(found.at(-1)!.end)).toBe(`\n${question(language, task)}`);
      expect(
        count(prompt.slice(0, found[stars / 2 - 1]!.end)) / count(prompt.slice(0, found.at(-1)!.end)),
      ).toBeCloseTo(0.5, 1);
    }
  },
);

test('counts follow the protocol for any seed', () => {
  fc.assert(
    fc.property(fc.string(), fc.integer({ min: 1, max: 200 }), (seed, stars) => {
      const increasing = makeStars({ stars, seed, task: 'reasoning', order: 'increasing' });
      expect(
        increasing.every(
          ({ count, wrong }, i) => [1, 2, 3].includes(count - 4 * i) && Math.abs(wrong! - count) === 1,
        ),
      ).toBe(true);
      expect(new Set(increasing.flatMap(({ count, wrong }) => [count, wrong])).size).toBe(2 * stars);
      const shuffled = makeStars({ stars, seed, task: 'reasoning', order: 'shuffled' });
      expect(shuffled.toSorted((a, b) => a.count - b.count)).toEqual(increasing);
      if (stars > 20) expect(shuffled).not.toEqual(increasing);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('the seed decides the test', async () => {
  const withSeed = (seed: number) => generate({ stars: 8, lengths: 1, contextTokens: 1000, seed });
  expect(await withSeed(1)).toEqual(await withSeed(1));
  expect(await withSeed(1)).not.toEqual(await withSeed(2));
});

test('a sky with a byte order mark and Windows line ends gives the same test', async () => {
  const text = `<|endoftext|> 🐧 ${builtInSky('en', 12_000)}`;
  await writeFile(join(folder, 'clean.txt'), text);
  await writeFile(join(folder, '天 空.txt'), `\ufeff${text.replaceAll('\n', '\r\n')}`);
  const from = (sky: string) => generate({ sky, stars: 4, lengths: 2, contextTokens: 2000 });
  expect(await from('天 空.txt')).toEqual(await from('clean.txt'));
});

test('a Chinese sky sets the language and is cleaned as the authors clean theirs', async () => {
  await writeFile(join(folder, 'zh.txt'), builtInSky('zh', 3000).replaceAll('。', '。 (note)\n'));
  const [item] = await generate({ sky: 'zh.txt', stars: 4, lengths: 1, contextTokens: 1500 });
  expect(item!.prompt).toContain('小企鹅数了');
  expect(item!.prompt).not.toContain('note');
});

test('a short sky and crowded stars are refused with the numbers', async () => {
  await writeFile(join(folder, 'short.txt'), 'one two three');
  await expect(generate({ sky: 'short.txt' })).rejects.toThrow(
    /It has 3 tokens, and the longest test needs 127,\d+/,
  );
  await expect(generate({ stars: 1024 })).rejects.toThrow(
    /1,024 stars don't fit: the shortest length is 4,000 tokens/,
  );
});

test.each(['zh', 'en'])(
  'a generated %s test, written in the official format, reads back the same',
  async (language) => {
    const items = await generate({ language, task: 'reasoning', stars: 4, lengths: 3, contextTokens: 3000 });
    await writeFile(
      join(folder, 'out.jsonl'),
      items.map((item) => JSON.stringify(officialRow(item))).join('\n'),
    );
    const gist = ({ prompt, tokens, data }: (typeof items)[number]) => [prompt, tokens, data.stars];
    expect((await generate({ file: 'out.jsonl' })).map(gist)).toEqual(items.map(gist));
  },
);
