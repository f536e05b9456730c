import { SetupError } from '../schemas/errors.js';
import type { Simulation } from '../schemas/simulation.js';
import type { Benchmark } from './benchmark.js';
import { countingStars } from './counting-stars/index.js';
import { gaokao } from './gaokao/index.js';
import { llmeval } from './llmeval/index.js';

export const benchmarks: Benchmark[] = [countingStars, llmeval, gaokao];

export function benchmarkOf(type: string): Benchmark {
  const benchmark = benchmarks.find((candidate) => candidate.type === type);
  if (!benchmark) throw new SetupError(`This version of Proctor has no benchmark "${type}". Upgrade it.`);
  return benchmark;
}

/** The reply of the first benchmark that recognises the prompt. */
export const simulateReply: Simulation = (prompt, sitter) => {
  for (const benchmark of benchmarks) {
    const reply = benchmark.simulate?.(prompt, sitter);
    if (reply !== undefined) return reply;
  }
  return undefined;
};
