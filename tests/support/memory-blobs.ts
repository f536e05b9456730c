import { sha256 } from '../../schemas/hash.js';
import type { Blobs } from '../../schemas/ports.js';

/** For trying a benchmark's pure functions. */
export function memoryBlobs(): Blobs {
  const stored = new Map<string, Buffer>();
  return {
    async put(content) {
      stored.set(sha256(content), Buffer.from(content));
      return sha256(content);
    },
    get: async (hash) => stored.get(hash)!,
  };
}
