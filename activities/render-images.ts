import { SetupError } from '../schemas/errors.js';
import type { Dependencies } from './dependencies.js';

export function renderImages(_deps: Dependencies, id: number): Promise<void> {
  return Promise.reject(new SetupError(`Benchmark ${id}: this version renders no images.`));
}
