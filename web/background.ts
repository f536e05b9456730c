import { summaryOf } from '../activities/aggregate.js';
import { subjectsOf } from '../campaigns/subjects.js';
import { log } from '../infra/log.js';
import { cachedSummary } from '../infra/postgres/benchmarks.js';
import { resultCount } from '../infra/postgres/browse.js';
import type { Queryable } from '../infra/postgres/database.js';
import { storedSubjects } from '../infra/postgres/subjects.js';
import type { StoredBenchmark } from '../schemas/campaign.js';
import { messageOf } from '../schemas/errors.js';

/** A page waits for work over this many results. */
const SMALL = 10_000;
/** A job is not repeated until this many times as long as it took has passed. */
const REST = 5;

/** The scores for one page. `behind` says afterwards whether any are older than the marks. */
export interface Summaries {
  summarize: typeof summaryOf;
  behind: boolean;
}

/** Work that reads every item of a benchmark. For a large one, a page takes the last result and doesn't wait. */
export class Background {
  private readonly jobs = new Set<string>();

  private start(key: string, work: () => Promise<unknown>): void {
    if (this.jobs.has(key)) return;
    this.jobs.add(key);
    const began = performance.now();
    void work()
      .catch((error: unknown) => log.warn({ key, cause: messageOf(error) }, 'background work failed'))
      .then(() => setTimeout(() => this.jobs.delete(key), (performance.now() - began) * REST).unref());
  }

  summaries(): Summaries {
    const summaries: Summaries = {
      behind: false,
      summarize: async (db, benchmark) => {
        const { fresh, summary } = await cachedSummary(db, benchmark.id);
        if (fresh && summary) return summary;
        if ((await resultCount(db, benchmark.id)) <= SMALL) return summaryOf(db, benchmark);
        this.start(`summary ${benchmark.id}`, () => summaryOf(db, benchmark));
        summaries.behind = true;
        return summary ?? [];
      },
    };
    return summaries;
  }

  /** Empty while a large benchmark's are being stored. */
  async subjects(db: Queryable, benchmark: StoredBenchmark): Promise<string[]> {
    if ((await resultCount(db, benchmark.id)) <= SMALL) return subjectsOf(db, benchmark);
    const stored = await storedSubjects(db, benchmark.id);
    if (stored.length === 0) this.start(`subjects ${benchmark.id}`, () => subjectsOf(db, benchmark));
    return stored;
  }
}
