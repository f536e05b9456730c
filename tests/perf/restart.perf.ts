import { until } from '../support/cli.js';
import { killServer } from '../support/private-home.js';
import { leanEndpoint, proctorOn } from './bench.js';
import { type Measurement, seconds } from './measurement.js';

export default (async (stack, report) => {
  const proctor = proctorOn(stack);
  const { url: baseUrl, calls } = await leanEndpoint({ latencyMs: () => 2000 });
  const file = await proctor.file({
    name: 'killed',
    models: ['a', 'b', 'c'].map((name) => ({ name, baseUrl, concurrency: 2 })),
    benchmarks: [{ type: 'counting-stars', contextTokens: 256_000, stars: 32, lengths: 32 }],
  });
  let command = proctor.start('run', file);
  for (const servers of [[], ['postgres', 'temporal']] as const) {
    const midway = calls.length + 24;
    await until(() => calls.length >= midway);
    command.child.kill('SIGKILL');
    await Promise.all([command.finished, ...servers.map((server) => killServer(stack.home, server))]);

    command = proctor.start('resume', 'killed');
    const began = performance.now();
    const modelsAsked = () => new Set(calls.filter(({ at }) => at > began).map(({ model }) => model)).size;
    const what = servers.length > 0 ? 'the whole stack' : 'the worker';
    report(
      `${what} killed, until every model is asked again`,
      await seconds(() => until(() => modelsAsked() === 3)),
      's',
      { atMost: 20 },
    );
  }
}) satisfies Measurement;
