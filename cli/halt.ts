import { halt } from '../campaigns/launch.js';
import { campaignStatus } from '../campaigns/status.js';
import { requireCampaign } from '../infra/postgres/campaigns.js';
import { campaignProgress } from '../infra/postgres/progress.js';
import { SetupError } from '../schemas/errors.js';
import { overallStatus } from '../schemas/status.js';
import { type JsonOption, notify, print, shellWord } from './output.js';
import { withSite } from './with-site.js';

/** Pauses or cancels a campaign that still has something to stop. */
export function haltCommand(name: string, state: 'paused' | 'cancelled', options: JsonOption): Promise<void> {
  return withSite(async (site) => {
    await requireCampaign(site.db, name);
    const before = overallStatus(await campaignProgress(site.db, name));
    const stoppable =
      state === 'paused'
        ? ['running', 'blocked'].includes(before)
        : !['complete', 'cancelled'].includes(before);
    if (stoppable) {
      await halt(site, name, state).catch((error: unknown) => {
        if (!(error instanceof SetupError)) throw error;
        notify(`Workers will heed this, but the workflow could not be told. ${error.message}`);
      });
    }
    const next = state === 'paused' ? `To go on: proctor resume ${shellWord(name)}` : 'Its results are kept.';
    const text = stoppable
      ? `Campaign ${name} is ${state}; calls in flight will still be stored. ${next}`
      : `Campaign ${name} is already ${before}.`;
    print(options, await campaignStatus(site, name), () => text);
  });
}
