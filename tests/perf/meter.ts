import { readdirSync, readFileSync } from 'node:fs';
import type { Finished, Started } from '../support/cli.js';

// These read Linux's /proc.
const TICKS_PER_SECOND = 100;
const SAMPLE_MS = 250;

function procFile(pid: number | string, name: string) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}
const statOf = (pid: number | string) =>
  procFile(pid, 'stat')
    .replace(/^.*\) /s, '')
    .split(' ')
    .map(Number);
const megabytesIn = (text: string, field: string) =>
  Number(new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(text)?.[1] ?? 0) / 1024;
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

function withDescendants(roots: number[]) {
  const parents = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((name) => [Number(name), statOf(name)[1]!] as const);
  const all = new Set(roots);
  for (const pid of all) for (const [child, parent] of parents) if (parent === pid) all.add(child);
  return [...all];
}

/** The most memory that one process has had so far, in MB. */
export const peakMegabytes = (pid: number) => megabytesIn(procFile(pid, 'status'), 'VmHWM');

export interface Cost extends Finished {
  seconds: number;
  cpuSeconds: number;
  /** The peak of all its processes together, with shared pages counted once. */
  megabytes: number;
  /** The peak of the command's own process. */
  ownMegabytes: number;
}

/** Runs a command to its end. `servers` gives the ids of processes that work for it and outlive it. */
export async function metered(
  start: () => Started,
  servers: () => Promise<number[]> | number[] = () => [],
): Promise<Cost> {
  const ticks = async () =>
    sum(statOf('self').slice(13, 15)) +
    sum(withDescendants(await servers()).flatMap((pid) => statOf(pid).slice(11, 15)));
  const [ticksBefore, began] = [await ticks(), performance.now()];
  const { child, finished } = start();
  let [megabytes, ownMegabytes] = [0, 0];
  const sampling = setInterval(async () => {
    const pids = withDescendants([child.pid!, ...(await servers())]);
    megabytes = Math.max(
      megabytes,
      sum(pids.map((pid) => megabytesIn(procFile(pid, 'smaps_rollup'), 'Pss'))),
    );
    ownMegabytes = Math.max(ownMegabytes, peakMegabytes(child.pid!));
  }, SAMPLE_MS);
  const result = await finished;
  const seconds = (performance.now() - began) / 1000;
  clearInterval(sampling);
  if (result.code !== 0)
    throw new Error(`${child.spawnargs.join(' ')} gave ${result.code}:\n${result.stderr}${result.stdout}`);
  const cpuSeconds = ((await ticks()) - ticksBefore) / TICKS_PER_SECOND;
  return Object.assign(result, { seconds, cpuSeconds, megabytes, ownMegabytes });
}
