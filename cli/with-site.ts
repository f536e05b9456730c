import { openSite, type Site } from '../campaigns/site.js';
import { isPassing } from '../infra/postgres/database.js';
import { messageOf, SetupError } from '../schemas/errors.js';
import { notify } from './output.js';

export async function withSite<Value>(
  work: (site: Site) => Promise<Value>,
  options: { temporal?: boolean } = {},
): Promise<Value> {
  const site = await openSite(notify, options);
  try {
    return await work(site);
  } catch (error) {
    if (!isPassing(error)) throw error;
    throw new SetupError(
      `Lost PostgreSQL (${messageOf(error)}). What was stored is safe; try again once it is back.`,
    );
  } finally {
    await site.close();
  }
}
