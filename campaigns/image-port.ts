import type { Images } from '../benchmarks/image-preparation.js';

export function imagePort(): Images {
  return {};
}
