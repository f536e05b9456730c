import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { killCommands } from '../support/cli.js';
import { removeHome, startTestStack } from '../support/stack.js';
import { type Measurement, report } from './measurement.js';

// Each NAME.perf.ts beside this file is a measurement. `npm run perf -- NAME...` takes only those.
const all = readdirSync(new URL('.', import.meta.url)).flatMap(
  (file) => /^(.*)\.perf\.ts$/.exec(file)?.[1] ?? [],
);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = chosen.filter((name) => !all.includes(name));
if (unknown.length > 0)
  throw new Error(`No measurement ${unknown.join(', ')}. There are: ${all.join(', ')}.`);

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
for (const name of chosen) {
  console.log(`\n${name}`);
  const measurement: Measurement = (await import(`./${name}.perf.js`)).default;
  const stack = await startTestStack();
  try {
    await measurement(stack, report);
  } finally {
    await killCommands();
    await removeHome(stack.home);
  }
}
process.exit();
