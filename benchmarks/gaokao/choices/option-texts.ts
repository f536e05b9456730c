import { BOX } from './plain-text.js';
import { ANSWER_IS, ANSWER_LABEL } from './statements.js';

const STATED = new RegExp(`(?:${ANSWER_LABEL}|${ANSWER_IS}|${BOX})[\\s:]{0,3}(?=([^\\n。]{1,300}))`, 'gi');
/** A shorter text, such as "2", is also the end of many other things. */
const DISTINCTIVE = 4;
const NEGATION = /[不没非无未]|排除|\b(?:not|no|never)\b|n't/i;

function squashed(text: string): string {
  return text
    .toLowerCase()
    .replace(/\\[dt]frac/g, '\\frac')
    .replace(/[\s{}"“”'⟦。,、;]|\.(?!\d)/g, '');
}

/** The option that a reply gives in its words alone: as its stated answer, as all of it, or as its last words. */
export function choiceByText(text: string, options: Map<string, string>): string | null {
  const only = (matches: (option: string) => boolean): string | null => {
    const found = [...options].filter(([, option]) => squashed(option) !== '' && matches(squashed(option)));
    return found.length === 1 ? (found[0]?.[0] ?? null) : null;
  };
  if (options.size === 0) return null;
  const stated = [...text.matchAll(STATED)].at(-1)?.[1];
  const given = squashed(stated ?? text);
  const equal = only((option) => option === given);
  if (equal) return equal;

  const sentence =
    text
      .slice(-300)
      .replace(/[。.]$/, '')
      .split(/[。\n]|\. /)
      .at(-1) ?? '';
  const ending = squashed(sentence);
  const named = only((option) => option.length >= DISTINCTIVE && ending.includes(option));
  const option = squashed(options.get(named ?? '') ?? '');
  const lead = ending.slice(0, -option.length);
  // After a digit or a sign, the option's text is only the tail of another value.
  const whole = ending.endsWith(option) && !/[\d+\-/^\\]$/.test(lead);
  const denied = NEGATION.test(sentence) && !NEGATION.test(options.get(named ?? '') ?? '');
  return whole && !denied ? named : null;
}
