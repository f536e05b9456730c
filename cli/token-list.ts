import { listTokens } from '../infra/postgres/tokens.js';
import { terminalTable } from '../reports/terminal.js';
import { type JsonOption, print } from './output.js';
import { withSite } from './with-site.js';

const day = (date: Date): string => date.toISOString().slice(0, 10);

export default function tokenList(options: JsonOption): Promise<void> {
  return withSite(async ({ db }) => {
    const tokens = await listTokens(db);
    const rows = tokens.map(({ name, role, subjects, campaign, createdAt, revokedAt }) => [
      name,
      role,
      role === 'teacher'
        ? `${subjects.join(', ') || 'every subject'}${campaign ? ` in ${campaign}` : ''}`
        : '',
      day(createdAt),
      revokedAt ? `revoked ${day(revokedAt)}` : 'live',
    ]);
    print(options, { tokens }, () =>
      rows.length > 0
        ? terminalTable({ columns: ['name', 'role', 'marks', 'made', 'state'], rows })
        : 'No tokens yet. Make one with "proctor token teacher NAME".',
    );
  });
}
