import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

/** A file of the benchmark authors' data. A missing one fails the test: nothing is skipped. */
export function publishedData(...segments: string[]) {
  const root = process.env.PROCTOR_TEST_DATA;
  if (!root)
    throw new Error(
      'Set PROCTOR_TEST_DATA to the folder of published data; docs/development.md lists its files.',
    );
  const path = resolve(root, ...segments);
  if (!existsSync(path))
    throw new Error(`${path} is missing; docs/development.md lists the files of PROCTOR_TEST_DATA.`);
  return path;
}
