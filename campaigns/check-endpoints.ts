import { setTimeout as sleep } from 'node:timers/promises';
import { simulateReply } from '../benchmarks/registry.js';
import { credentialProblem } from '../infra/endpoints/credentials.js';
import type { Fault } from '../infra/endpoints/faults.js';
import { TurnedAway } from '../infra/endpoints/gate.js';
import { Switchboard } from '../infra/endpoints/switchboard.js';
import type { Database } from '../infra/postgres/database.js';
import { Presence } from '../infra/postgres/presence.js';
import { InputError } from '../schemas/errors.js';
import type { Workload } from './workload.js';

const TRIES = 4;
/** A tiny call that gets nothing for this long has failed, however long the real ones may take. */
const LONGEST_SILENCE_SECONDS = 120;
/** An endpoint whose limits other campaigns fill for this long is in use, and goes unchecked. */
const LONGEST_QUEUE_MS = 5000;
const DOWN_FIX = 'Check "baseUrl", and that the server is running.';

type Checked = Pick<Workload, 'role' | 'name' | 'endpoint' | 'params'>;

async function lastFault(switchboard: Switchboard, load: Checked): Promise<Fault | undefined> {
  const timeoutSeconds = Math.min(load.endpoint.timeoutSeconds, LONGEST_SILENCE_SECONDS);
  let fault: Fault | undefined;
  for (let tries = 1; ;) {
    const caller = { signal: AbortSignal.timeout(LONGEST_QUEUE_MS), mayCall: () => Promise.resolve(true) };
    try {
      fault = await switchboard.use({ ...load.endpoint, timeoutSeconds }, caller, (line) =>
        line.check(load.params),
      );
      if (fault?.kind !== 'flaky' || fault.cause === 'time-out' || tries === TRIES) return fault;
      await sleep(100 * tries++);
    } catch (error) {
      if (!(error instanceof TurnedAway)) throw error;
      // Another campaign's hold: a short one is waited out, and a long one is the endpoint's own Retry-After.
      if (error.waitMs === 0 || error.waitMs > 20_000) return fault;
      await sleep(error.waitMs);
    }
  }
}

function complaint({ role, name }: Checked, fault: Fault | undefined): string[] {
  // Throttling shows that the address, the key and the model are right.
  if (!fault || fault.kind === 'throttled') return [];
  const fix = fault.kind === 'down' || fault.kind === 'flaky' ? ` ${DOWN_FIX}` : '';
  return [`${role} "${name}": ${fault.kind === 'blocked' ? `${fault.cause}. ` : ''}${fault.message}${fix}`];
}

/**
 * Makes one tiny call to each endpoint that has work, within its limits, and refuses the launch if one fails.
 * With `keysElsewhere`, those whose keys this process lacks are left to the workers.
 */
export async function checkEndpoints(
  db: Database,
  workload: Checked[],
  keysElsewhere: boolean,
): Promise<void> {
  const distinct = new Map<string, Checked>();
  for (const load of workload) {
    const key = JSON.stringify([load.endpoint.id, load.endpoint.params]);
    distinct.set(key, { ...load, params: { ...load.params, ...distinct.get(key)?.params } });
  }
  const keyless = [...distinct.values()].filter(({ endpoint }) => credentialProblem(endpoint));
  if (keyless.length > 0 && !keysElsewhere) {
    throw new InputError(
      keyless
        .map(({ role, name, endpoint }) => `${role} "${name}": ${credentialProblem(endpoint)}`)
        .join('\n'),
    );
  }

  const presence = new Presence(db, () => null);
  const switchboard = new Switchboard(db, presence, simulateReply);
  await presence.start();
  try {
    const checks = [...distinct.values()]
      .filter((load) => !keyless.includes(load))
      .map(async (load) => complaint(load, await lastFault(switchboard, load)));
    const complaints = (await Promise.all(checks)).flat();
    if (complaints.length > 0) throw new InputError([...complaints, 'Nothing was started.'].join('\n'));
  } finally {
    await Promise.all([presence.stop(), switchboard.close()]);
  }
}
