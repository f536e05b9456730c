import { readFileSync } from 'node:fs';
import { packagePath } from '../infra/files/package-root.js';

export function version(): string {
  return (JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as { version: string }).version;
}
