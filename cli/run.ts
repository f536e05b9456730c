import { running } from '../campaigns/launch.js';
import { loadCampaign } from '../campaigns/load-campaign.js';
import { type CampaignFile, readCampaign } from '../campaigns/read-campaign.js';
import { attend, type AttendOptions } from './attend.js';
import { withSite } from './with-site.js';

export function runCampaign(file: CampaignFile, options: AttendOptions): Promise<void> {
  return withSite(
    async (site) => attend(site, file.name, running(await loadCampaign(site.db, file)), options),
    { temporal: true },
  );
}

export default async function run(path: string, options: AttendOptions): Promise<void> {
  await runCampaign(await readCampaign(path), options);
}
