import type { Banks } from '../benchmarks/draw-preparation.js';
import type { Database } from '../infra/postgres/database.js';

export function banksIn(db: Database): Banks {
  void db;
  return {};
}
