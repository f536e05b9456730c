import { operatorPath } from '../web/links.js';
import { holderName, type LinkOptions, printNewLink } from './token-link.js';
import { withSite } from './with-site.js';

export default function tokenOperator(typed: string, options: LinkOptions): Promise<void> {
  const name = holderName(typed);
  return withSite(({ db }) => printNewLink(db, { role: 'operator', name }, options, operatorPath));
}
