import { familyOf } from './subjects.js';

export const CREDITS = ['proportional', 'half', 'none'] as const;
/** What some of the right options earn, with no wrong one. */
export type Credit = (typeof CREDITS)[number];

/** The rule that GAOKAO-Eval states. It states none for other subjects. */
export function publishedCredit(subject: string): Credit {
  const family = familyOf(subject);
  return family === '数学' ? 'proportional' : family === '物理' ? 'half' : 'none';
}

/** The points for the chosen letters. Any wrong one gives 0. */
export function creditFor(chosen: string, key: string, points: number, credit: Credit): number {
  const letters = [...new Set(chosen)];
  if (letters.length === 0 || letters.some((letter) => !key.includes(letter))) return 0;
  if (letters.length === key.length) return points;
  return { proportional: (points * letters.length) / key.length, half: points / 2, none: 0 }[credit];
}
