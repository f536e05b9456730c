import type { Benchmark } from '../benchmark.js';

export const llmeval = undefined as Benchmark | undefined;
