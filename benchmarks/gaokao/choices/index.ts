export interface ChoiceQuestion {
  /** The question's text, with its options. It may be empty. */
  prompt: string;
  /** Every part of the question in order, also those that are not choices, since a reply numbers them all. */
  parts: { label: string; kind: 'choice' | 'multi-choice' | 'other' }[];
}

/**
 * What a free-form reply chose for each part: capital letters in order, such as "C" or "AD"; an empty string where it
 * plainly chose nothing; null where that can't be told, and for parts that are not choices.
 */
export function readChoices(reply: string, question: ChoiceQuestion): (string | null)[] {
  const letters = /^[A-G]+$/.exec(reply.trim())?.[0] ?? null;
  return question.parts.map(({ kind }) => (kind !== 'other' && question.parts.length === 1 ? letters : null));
}
