import { execFileSync } from 'node:child_process';
import { readState } from '../../infra/local/home.js';
import { isAlive } from '../../infra/local/processes.js';
import type { ServerName } from '../../infra/local/stack.js';
import { until } from './cli.js';

/** A process and all that descend from it. */
export function familyOf(pid: number): number[] {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,ppid='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  const family = [pid];
  for (const member of family) family.push(...table.filter((row) => row[1] === member).map((row) => row[0]!));
  return family;
}

/** Ends one of a home's servers, and its children, as a power cut would. */
export async function killServer(home: string, name: ServerName) {
  const id = (await readState(home))[name]!.process!;
  for (const pid of familyOf(id.pid)) {
    try {
      process.kill(pid, 'SIGKILL');
    } catch {
      // It ended with its parent.
    }
  }
  await until(() => !isAlive(id));
}
