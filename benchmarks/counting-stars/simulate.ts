import { estimateTokens } from '../../schemas/item.js';
import type { Simulation } from '../../schemas/simulation.js';
import { ANSWER_KEYS, languageOf, starsIn } from './prompts.js';

/** The length at which a simulated model misses as often as its skill suggests. */
const TYPICAL_TOKENS = 16_000;

/** Reads the stars off the prompt, and loses more of them in long prompts and in the middle, as real models do. */
export const simulate: Simulation = (prompt, { skill, random }) => {
  if (!prompt.includes('[x,', Math.max(0, prompt.length - 600))) return undefined;
  const stars = starsIn(prompt);
  if (stars.length === 0) return undefined;
  const strain = (1 - skill) * Math.min(1.5, estimateTokens(prompt) / TYPICAL_TOKENS);
  const counts = stars.flatMap(({ count, wrong }, index) => {
    const risk = strain * (0.25 + 0.75 * Math.sin((Math.PI * (index + 0.5)) / stars.length) ** 2);
    const luck = random();
    return luck >= risk ? count : wrong !== undefined && luck < risk / 2 ? wrong : [];
  });
  return JSON.stringify({ [ANSWER_KEYS[languageOf(prompt)]]: counts });
};
