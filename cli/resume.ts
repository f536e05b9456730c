import { resuming } from '../campaigns/launch.js';
import { attend, type AttendOptions } from './attend.js';
import { withSite } from './with-site.js';

export default function resume(name: string, options: AttendOptions & { budget?: number }): Promise<void> {
  return withSite((site) => attend(site, name, resuming(name, options.budget), options), { temporal: true });
}
