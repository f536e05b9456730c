import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

// This file runs from its place in the source tree or, one level deeper, from dist.
const above = fileURLToPath(new URL('../..', import.meta.url));
const root = existsSync(join(above, 'package.json')) ? above : join(above, '..');

/** A file that ships with Proctor. */
export function packagePath(...segments: string[]): string {
  return join(root, ...segments);
}
