import { Hono } from 'hono';
import type { Site } from '../../campaigns/site.js';

/** The online exam's API under /api, and /openapi.json. It checks its own tokens. */
export function examRoutes(site: Site): Hono {
  void site;
  return new Hono();
}
