import { endpointOf, judgesOf } from '../campaigns/participants.js';
import { readCampaign } from '../campaigns/read-campaign.js';
import { benchmarksToRejudge, rejudging, rejudgingOf } from '../campaigns/rejudge.js';
import { requireCampaign } from '../infra/postgres/campaigns.js';
import { rejudgingBlocks } from '../reports/rejudging.js';
import { terminalBlocks } from '../reports/terminal.js';
import { type Judge, judgeSchema } from '../schemas/campaign.js';
import { InputError } from '../schemas/errors.js';
import { attend, type AttendOptions, carryOut } from './attend.js';
import { EXIT } from './exit-codes.js';
import { print } from './output.js';
import { statusText } from './status-text.js';
import { withSite } from './with-site.js';

interface Options extends AttendOptions {
  judge: string[];
  benchmark?: string;
  file?: string;
  baseUrl?: string;
  model?: string;
  apiKeyEnv?: string;
}

async function judgesGiven({ judge: names, file, baseUrl, model, apiKeyEnv }: Options): Promise<Judge[]> {
  if (file !== undefined) return judgesOf(await readCampaign(file));
  if (baseUrl === undefined) {
    if (model ?? apiKeyEnv)
      throw new InputError('--model and --api-key-env describe a new judge. Add its --base-url.');
    return [];
  }
  if (names.length > 1)
    throw new InputError(
      '--base-url describes one judge. List a panel in the campaign file, and name that with --file.',
    );
  const { data, error } = judgeSchema.safeParse({ name: names[0], baseUrl, model, apiKeyEnv });
  if (data) return [{ name: data.name, endpoint: endpointOf(data, data.name) }];
  const flagOf = (key: string): string =>
    key === 'name' ? 'judge' : key.replace(/[A-Z]/g, '-$&').toLowerCase();
  throw new InputError(
    error.issues.map(({ path, message }) => `--${flagOf(String(path[0]))} ${message}.`).join('\n'),
  );
}

export default async function rejudge(name: string, options: Options): Promise<void> {
  const { judge: panel, benchmark } = options;
  const request = { campaign: name, panel, benchmark, judges: await judgesGiven(options) };
  await withSite(
    async (site) => {
      if (options.detach) return attend(site, name, rejudging(request), options);
      const benchmarks = benchmarksToRejudge(await requireCampaign(site.db, name), request);
      const status = await carryOut(site, name, rejudging(request), options);
      const rejudged = [];
      if (process.exitCode !== EXIT.interrupted)
        for (const stored of benchmarks) rejudged.push(await rejudgingOf(site.db, stored, request));
      const text = [statusText(status), terminalBlocks(rejudged.flatMap(rejudgingBlocks))].join('\n');
      print(options, { ...status, rejudged }, () => text);
    },
    { temporal: true },
  );
}
