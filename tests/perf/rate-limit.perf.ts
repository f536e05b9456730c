import { killCommands, until } from '../support/cli.js';
import { mostWithin } from '../support/rates.js';
import { leanEndpoint, proctorOn } from './bench.js';
import type { Measurement } from './measurement.js';

const LIMIT = 3000;
/** Enough for more than a minute. */
const QUESTIONS = 3500;

export default (async (stack, report) => {
  const proctor = proctorOn(stack);
  for (const count of [1, 2, 4]) {
    const { url, calls } = await leanEndpoint({ latencyMs: () => 100 });
    const workers = Array.from({ length: count }, () => proctor.start('worker'));
    await until(() => workers.every(({ output }) => output.stderr.includes('worker ready')));
    const file = await proctor.judgedFile(`workers-${count}`, url, QUESTIONS, { requestsPerMinute: LIMIT });
    await proctor.cost('run', file, '--detach');
    await until(() => calls.length >= 2 * QUESTIONS, 300_000);
    await killCommands();

    const times = calls.filter(({ model }) => model === 'model').map(({ at }) => at);
    const perMinute = ((times.length - 1) * 60_000) / (times.at(-1)! - times[0]!);
    report(`${count} workers, share of the limit`, (100 * perMinute) / LIMIT, '%', { atLeast: 90 });
    report(`${count} workers, most calls in a minute`, mostWithin(times, 60_000), '', { atMost: LIMIT });
  }
}) satisfies Measurement;
