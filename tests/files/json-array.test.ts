import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { jsonArray } from '../../infra/files/json.js';
import { scratchFolder } from '../support/stack.js';

const folder = await scratchFolder();
afterAll(() => rm(folder, { recursive: true }));

async function read(text: string) {
  await writeFile(join(folder, 'a.json'), text);
  const entries = [];
  for await (const entry of jsonArray(join(folder, 'a.json'), 'utf-8')) entries.push(entry);
  return entries;
}
const valuesOf = async (text: string) => (await read(text)).map(({ value }) => value);

test('it agrees with JSON.parse on any array, whole or with a character taken out', async () => {
  const agrees = fc.asyncProperty(
    fc.array(fc.jsonValue()),
    fc.nat(2),
    fc.nat(),
    async (values, indent, cut) => {
      const whole = JSON.stringify(values, null, indent);
      for (const text of [whole, [...whole].toSpliced(cut % whole.length, 1).join('')]) {
        const expected = await (async () => JSON.parse(text))().catch(() => null);
        if (Array.isArray(expected)) expect(await valuesOf(text)).toEqual(expected);
        else await expect(read(text)).rejects.toThrow(/not a valid JSON array/);
      }
    },
  );
  await fc.assert(agrees, { seed: 1, numRuns: 200 });
});

test('entries and escapes may span the pieces that a file is read in', async () => {
  const values = ['\\'.repeat(300_001), { a: '"],中'.repeat(100_000) }, 7];
  expect(await valuesOf(JSON.stringify(values))).toEqual(values);
});

test('an entry has the line on which it begins, and a fault its own', async () => {
  expect((await read('[\r\n{\r\n"a":1\r\n},\r\n\r\n2]\r\n')).map(({ line }) => line)).toEqual([2, 6]);
  await expect(read('[\n{"a":1,\n"b":2\n"c":3}]')).rejects.toThrow(/a\.json:4:/);
  await expect(read('[\n{"a":"b},\n{"a":"c"}]')).rejects.toThrow(/a\.json:2:/);
});
