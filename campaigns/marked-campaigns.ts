import { campaignProgress } from '../infra/postgres/progress.js';
import { campaignsWithTeachers } from '../infra/postgres/teacher-work.js';
import { workflowState } from '../infra/temporal/campaign-workflow.js';
import { mainQueue } from '../infra/temporal/queues.js';
import { overallStatus } from '../schemas/status.js';
import { wakeCampaign } from './launch.js';
import type { Site } from './site.js';

/** Ends the workflows that never heard of their last mark, because the server died or Temporal was away just then. */
export async function wakeMarkedCampaigns(site: Site): Promise<void> {
  for (const name of await campaignsWithTeachers(site.db)) {
    const { open, taskQueue } = await workflowState(await site.temporal(), name);
    if (!open || taskQueue !== mainQueue(site.installation)) continue;
    const status = overallStatus(await campaignProgress(site.db, name));
    if (status === 'complete' || status === 'incomplete') await wakeCampaign(site, name);
  }
}
