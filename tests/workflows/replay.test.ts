import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Worker } from '@temporalio/worker';
import { expect, test } from 'vitest';
import { packagePath } from '../../infra/files/package-root.js';
import { installRuntime } from '../../workers/temporal-runtime.js';
import { HISTORIES } from '../support/histories.js';

installRuntime();
const names = (await readdir(HISTORIES, { recursive: true })).filter((name) => name.endsWith('.gz'));
const code = await readFile(packagePath('dist', 'workflow-bundle.js'), 'utf8');

async function failuresOf(bundle: string, chosen: string[]) {
  const histories = await Promise.all(
    chosen.map(async (name) => JSON.parse(gunzipSync(await readFile(join(HISTORIES, name))).toString())),
  );
  const errors = [];
  for await (const { error } of Worker.runReplayHistories({ workflowBundle: { code: bundle } }, histories))
    errors.push(error?.message);
  expect(errors).toHaveLength(chosen.length);
  return errors.flatMap((message, index) => (message ? `${chosen[index]}: ${message}` : []));
}

test('the workflows replay the histories of every version', async () => {
  expect(await failuresOf(code, names)).toEqual([]);
});

test('a change that would strand a running campaign is noticed', async () => {
  const run = names.find((name) => name.includes('runWorkflow'))!;
  expect(await failuresOf(code.replace('.planRun(', '.planAnew('), [run])).toEqual([
    expect.stringMatching(/nondeterminis/i),
  ]);
});
