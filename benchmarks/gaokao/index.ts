import type { Benchmark } from '../benchmark.js';

export const gaokao = undefined as Benchmark | undefined;
