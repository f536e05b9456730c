import type { TestStack } from '../support/stack.js';

/** Prints a figure. One that misses its target fails the run. */
export type Report = (
  what: string,
  value: number,
  unit: string,
  target?: { atMost?: number; atLeast?: number },
) => void;

/** Gets a stack of its own. */
export type Measurement = (stack: TestStack, report: Report) => Promise<void>;

export async function seconds(work: () => unknown) {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}
