import { InputError } from '../../schemas/errors.js';
import type { ItemDraft } from '../../schemas/item.js';
import { pick, seededRandom, shuffled } from '../../schemas/random.js';
import { question, type Star, starSentence } from './prompts.js';
import { Sky } from './sky.js';
import type { Data, GeneratedSpec } from './spec.js';
import type { CountTokens } from './tokens.js';

export const PARAMS = { temperature: 0 };
export const PARTS = [{ label: '', points: 1 }];

/** A prompt is at most its length less room for the answer, and at least this share of that. */
const CLOSE_ENOUGH = 0.992;
const MOST_CORRECTIONS = 12;
/** Counting a sky in pieces gives a few more tokens than counting it whole. */
export const SKY_MARGIN = 1.05;

const whole = (value: number): string => value.toLocaleString('en');

/** The i-th count is 4i + 1, 2 or 3. A wrong one is next to it, and is neither 0 nor any other count. */
export function makeStars({
  stars,
  task,
  order,
  seed,
}: Pick<GeneratedSpec, 'stars' | 'task' | 'order' | 'seed'>): Star[] {
  const random = seededRandom('stars', seed);
  const counts = Array.from({ length: stars }, (_, index) => 4 * index + pick([1, 2, 3], random));
  const taken = new Set([0, ...counts]);
  const made = counts.map((count): Star => {
    if (task === 'acquisition') return { count };
    const wrong = pick(
      [count - 1, count + 1].filter((near) => !taken.has(near)),
      random,
    );
    taken.add(wrong);
    return { count, wrong };
  });
  return order === 'shuffled' ? shuffled(made, random) : made;
}

export function lengthsOf({ contextTokens, lengths }: GeneratedSpec): number[] {
  return Array.from({ length: lengths }, (_, index) => Math.round(((index + 1) * contextTokens) / lengths));
}

/** The tokens of a prompt that are not sky. */
function fixedTokens(spec: GeneratedSpec, count: CountTokens): number {
  const sentences = makeStars(spec).map((star) => starSentence(spec.language, star));
  return [...sentences, question(spec.language, spec.task)].reduce((sum, text) => sum + count(text), 0);
}

/** Refuses stars that leave no sky between them at the shortest length. Gives the tokens of sky that the longest needs. */
export function skyTokensNeeded(spec: GeneratedSpec, count: CountTokens): number {
  const fixed = fixedTokens(spec, count);
  const least = fixed + spec.answerTokens + 2 * spec.stars;
  const shortest = lengthsOf(spec)[0] ?? 0;
  if (shortest < least) {
    throw new InputError(
      `${whole(spec.stars)} stars don't fit: the shortest length is ${whole(shortest)} tokens (${whole(spec.contextTokens)} / ${spec.lengths}), ` +
        `and the stars and question take ${whole(fixed)}, the answer ${whole(spec.answerTokens)} and the least sky ${whole(2 * spec.stars)}. ` +
        `Use fewer stars or lengths, or set contextTokens to ${whole(least * spec.lengths)} or more.`,
    );
  }
  return spec.contextTokens - spec.answerTokens - fixed;
}

/** A test for each length: the k-th of M stars after k/M of its sky, then the question. */
export function* generateItems(
  spec: GeneratedSpec,
  text: string,
  count: CountTokens,
): Generator<ItemDraft<Data>> {
  const stars = makeStars(spec);
  const sentences = stars.map((star) => starSentence(spec.language, star));
  const fixed = fixedTokens(spec, count);
  const sky = new Sky(text, count, spec.contextTokens * SKY_MARGIN);

  function compose(skyTokens: number): { prompt: string; tokens: number } {
    const cuts = stars.map((_, index) => sky.offsetAt(((index + 1) * skyTokens) / stars.length));
    const prompt =
      sentences.map((sentence, index) => text.slice(cuts[index - 1] ?? 0, cuts[index]) + sentence).join('') +
      question(spec.language, spec.task);
    return { prompt, tokens: count(prompt) };
  }

  // Tokens merge and split where texts meet. What that came to at one length is the first guess for the next.
  let drift = 0;
  for (const size of lengthsOf(spec)) {
    const most = size - spec.answerTokens;
    const aim = most * 0.998;
    let best: ReturnType<typeof compose> | undefined;
    for (let tries = 0; tries < MOST_CORRECTIONS && (best?.tokens ?? 0) < most * CLOSE_ENOUGH; tries++) {
      const made = compose(aim - fixed + drift);
      drift += aim - made.tokens;
      if (made.tokens <= most && made.tokens > (best?.tokens ?? 0)) best = made;
    }
    const { prompt, tokens } = best ?? compose(0);
    yield {
      key: String(size),
      prompt,
      tokens,
      reference: JSON.stringify(stars.map((star) => star.count)),
      parts: PARTS,
      params: PARAMS,
      vision: null,
      data: { size, stars },
    };
  }
}
