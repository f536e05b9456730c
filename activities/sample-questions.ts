import type { Transaction } from '../infra/postgres/database.js';
import type { Model, StoredBenchmark } from '../schemas/campaign.js';
import { SetupError } from '../schemas/errors.js';
import type { Dependencies } from './dependencies.js';

export interface Admission {
  benchmark: StoredBenchmark;
  models: Model[];
  /** The transaction will be rolled back. */
  rehearsal: boolean;
}

/** Runs in the transaction that stores a campaign: refuses a draw that can't be made, and gives notes for `plan`. */
export function admitToDraw(_tx: Transaction, { benchmark }: Admission): Promise<string[]> {
  return Promise.reject(new SetupError(`${benchmark.name}: this version draws from no banks.`));
}

export function sampleQuestions(_deps: Dependencies, id: number): Promise<void> {
  return Promise.reject(new SetupError(`Benchmark ${id}: this version draws from no banks.`));
}
