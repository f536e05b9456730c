import { requireCampaign } from '../infra/postgres/campaigns.js';
import { teacherPath } from '../web/links.js';
import { holderName, type LinkOptions, printNewLink } from './token-link.js';
import { withSite } from './with-site.js';

export default function tokenTeacher(
  typed: string,
  options: LinkOptions & { subject?: string[]; campaign?: string; language?: string },
): Promise<void> {
  const name = holderName(typed);
  const { subject: subjects = [], campaign, language } = options;
  return withSite(async ({ db }) => {
    if (campaign !== undefined) await requireCampaign(db, campaign);
    await printNewLink(db, { role: 'teacher', name, subjects, campaign }, options, (secret) =>
      teacherPath(secret, language),
    );
  });
}
