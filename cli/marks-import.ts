import { readSheets, type SheetOptions } from '../campaigns/read-sheets.js';
import { reportCampaign } from '../campaigns/report.js';
import type { Site } from '../campaigns/site.js';
import { recordTeacherMarks } from '../campaigns/teacher-marks.js';
import { requireCampaign } from '../infra/postgres/campaigns.js';
import { campaignProgress } from '../infra/postgres/progress.js';
import { InputError } from '../schemas/errors.js';
import { overallStatus } from '../schemas/status.js';
import { type JsonOption, notify, print } from './output.js';
import { statusText } from './status-text.js';
import { watch } from './watch.js';
import { withSite } from './with-site.js';

const SETTLE_MS = 30_000;

/** Often no worker is running, so this brings one for the workflow's last steps. It calls no model. */
async function letWorkflowEnd(site: Site, name: string, generation: number): Promise<void> {
  if (overallStatus(await campaignProgress(site.db, name)) === 'running') return;
  const { startWorker } = await import('../workers/worker.js');
  const worker = await startWorker(site, { campaign: name, callsEndpoints: false });
  const patience = AbortSignal.timeout(SETTLE_MS);
  try {
    await Promise.race([watch(site, name, generation, null, patience), worker.failed]);
  } finally {
    await worker.stop();
  }
}

export default function importMarks(
  name: string,
  files: string[],
  options: JsonOption & SheetOptions & { out?: string },
): Promise<void> {
  return withSite(async (site) => {
    await requireCampaign(site.db, name);
    const { marks, teachers, counts } = await readSheets(site.db, name, files, options);
    if (marks.length === 0)
      throw new InputError(
        `${files.join(', ')}: no row has a mark. Fill in the "mark" column, and save the sheet.`,
      );

    const { woken } = await recordTeacherMarks(site, marks);
    const { added, corrected, unchanged, blank } = counts;
    notify(
      `Marks of ${teachers.join(', ')}: ${added} new, ${corrected} corrected, ${unchanged} unchanged. Rows without a mark: ${blank}.`,
    );
    for (const { generation } of woken) await letWorkflowEnd(site, name, generation);
    const status = await reportCampaign(site, name, options.out);
    print(options, { ...status, marks: { teachers, ...counts } }, () => statusText(status));
  });
}
