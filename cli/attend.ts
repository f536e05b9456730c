import { type Change, halt, launch } from '../campaigns/launch.js';
import { reportCampaign } from '../campaigns/report.js';
import type { Site } from '../campaigns/site.js';
import { campaignStatus } from '../campaigns/status.js';
import { workflowLink } from '../infra/temporal/queues.js';
import { checkReportFolder, reportFolder } from '../reports/write-report.js';
import { messageOf } from '../schemas/errors.js';
import type { CampaignStatus } from '../schemas/status.js';
import { EXIT, exitCodeOf } from './exit-codes.js';
import { aborted, onInterrupt } from './interrupts.js';
import { type JsonOption, notify, print, shellWord } from './output.js';
import { ProgressBar } from './progress-bar.js';
import { statusText } from './status-text.js';
import { watch } from './watch.js';

/** How long a paused campaign's workflow gets to note the pause, before this worker leaves it. */
const SETTLE_MS = 2000;

export interface AttendOptions extends JsonOption {
  out?: string;
  detach?: boolean;
}

/** Works on a launched campaign until it stops. Ctrl-C pauses it; SIGTERM only ends this worker. Gives whether either came. */
async function work(site: Site, name: string, generation: number): Promise<boolean> {
  const resume = `proctor resume ${shellWord(name)}`;
  const starting = import('../workers/worker.js').then(({ startWorker }) =>
    startWorker(site, { campaign: name }),
  );
  const interrupt = onInterrupt(async () => {
    notify(`Stopped without waiting. To go on: ${resume}`);
    await (await starting).abandon();
  });
  const bar = new ProgressBar();
  const pausing = aborted(interrupt)
    .then(async () => {
      bar.end();
      const pauses = interrupt.reason === 'SIGINT';
      notify(
        `${pauses ? 'Pausing' : 'Stopping this worker'}, and storing the replies under way. Ctrl-C again stops at once.`,
      );
      if (pauses)
        await watch(site, name, await halt(site, name, 'paused'), null, AbortSignal.timeout(SETTLE_MS));
    })
    .catch((error: unknown) => notify(`Could not tell everyone of the pause: ${messageOf(error)}`));

  const worker = await starting;
  try {
    const ended = await Promise.race([watch(site, name, generation, bar, interrupt), worker.failed]);
    bar.end();
    if (ended)
      notify(`The campaign's workflow is ${ended} in Temporal. Nothing is lost. To go on: ${resume}`);
    if (interrupt.aborted) await pausing;
  } finally {
    await worker.stop();
  }
  return interrupt.aborted;
}

/** Launches a change to a campaign and, unless detached, sees it through. Sets the exit code, and gives the status. */
export async function carryOut(
  site: Site,
  name: string,
  change: Change,
  { detach, out }: AttendOptions,
): Promise<CampaignStatus> {
  if (!detach) await checkReportFolder(reportFolder(out, name));
  const generation = await launch(site, name, change, { detach, notify });
  if (detach) return campaignStatus(site, name);

  const link = workflowLink(site.temporalUi, name);
  notify(`Campaign ${name}${link ? `: ${link}` : ''}`);
  const interrupted = await work(site, name, generation);
  const status = interrupted ? await campaignStatus(site, name) : await reportCampaign(site, name, out);
  process.exitCode = interrupted ? EXIT.interrupted : exitCodeOf(status.status);
  if (process.exitCode !== EXIT.done && status.status !== 'cancelled')
    notify(`To go on: proctor resume ${shellWord(name)}`);
  return status;
}

export async function attend(
  site: Site,
  name: string,
  change: Change,
  options: AttendOptions,
): Promise<void> {
  const status = await carryOut(site, name, change, options);
  if (!options.detach) return print(options, status, () => statusText(status));
  // Workers find new endpoints within a second, so only the lack of any is news.
  const warnings = status.warnings.filter((warning) => !warning.startsWith('No worker is polling for'));
  for (const warning of warnings) notify(warning);
  print(
    options,
    { ...status, warnings },
    () => `Submitted. Follow it with: proctor status ${shellWord(name)}`,
  );
}
