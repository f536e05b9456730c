import core from './001-core.js';
import marking from './002-marking.js';
import leases from './003-leases.js';

/** In order: the first is version 1. Once released, a migration never changes; add another. */
export const MIGRATIONS: string[] = [core, marking, leases];
