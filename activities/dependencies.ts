import type { Switchboard } from '../infra/endpoints/switchboard.js';
import type { Database } from '../infra/postgres/database.js';
import type { Presence } from '../infra/postgres/presence.js';

export interface Dependencies {
  db: Database;
  installation: string;
  presence: Presence;
  switchboard: Switchboard;
}
