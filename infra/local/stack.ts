import { existsSync } from 'node:fs';
import { homeFolder, readState, type StackState, withHomeLock } from './home.js';
import { isAlive, stopServer } from './processes.js';
import type { Notify } from './programs.js';

export type ServerName = keyof StackState;

const isUp = (state: StackState, name: ServerName): boolean =>
  state[name]?.ready === true && isAlive(state[name].process);
const STOP_SIGNAL = 'SIGINT';

async function start(home: string, state: StackState, name: ServerName, notify: Notify): Promise<void> {
  // One that a killed command left half started.
  await stopServer(state[name]?.process, STOP_SIGNAL);
  if (name === 'postgres') await (await import('./postgres-server.js')).startPostgres(home, state, notify);
  else await (await import('./temporal-server.js')).startTemporal(home, state, notify);
}

/** Starts those of the private servers that are not running. Commands that come together get one stack. */
export async function ensureStack(
  names: ServerName[],
  notify: Notify,
  home = homeFolder(),
): Promise<StackState> {
  const seen = await readState(home);
  if (names.every((name) => isUp(seen, name))) return seen;
  return withHomeLock(home, async () => {
    const state = await readState(home);
    const missing = names.filter((name) => !isUp(state, name));
    if (missing.length > 0) notify(`Starting the private stack in ${home}...`);
    const starts = await Promise.allSettled(missing.map((name) => start(home, state, name, notify)));
    for (const outcome of starts) if (outcome.status === 'rejected') throw outcome.reason;
    return state;
  });
}

/** Gives the servers that were running. Their data stays. */
export async function stopStack(home = homeFolder()): Promise<ServerName[]> {
  if (!existsSync(home)) return [];
  return withHomeLock(home, async () => {
    const state = await readState(home);
    const names: ServerName[] = ['temporal', 'postgres'];
    const stopped = await Promise.all(names.map((name) => stopServer(state[name]?.process, STOP_SIGNAL)));
    return names.filter((_, index) => stopped[index]);
  });
}
