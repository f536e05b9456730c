import { reportCampaign } from '../campaigns/report.js';
import { type JsonOption, print } from './output.js';
import { statusText } from './status-text.js';
import { withSite } from './with-site.js';

export default function report(
  name: string,
  options: JsonOption & { out?: string; questions?: boolean },
): Promise<void> {
  return withSite(async (site) => {
    const status = await reportCampaign(site, name, options.out, options);
    print(options, status, () => statusText(status));
  });
}
