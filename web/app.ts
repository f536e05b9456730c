import { Hono } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import type { Site } from '../campaigns/site.js';
import { admit } from './access.js';
import { examRoutes } from './exam/routes.js';

export interface AppOptions {
  publicLeaderboard?: boolean;
}

/** Order matters: what is mounted before the operator's guard checks its own tokens, and all else is the operator's. */
export function createApp(site: Site, options: AppOptions = {}): Hono {
  void options;
  const app = new Hono();
  app.use(secureHeaders());
  app.route('/', examRoutes(site));
  app.use(admit(site, 'operator'));
  app.get('/', (c) => c.text('Proctor'));
  return app;
}
