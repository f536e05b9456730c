import type { Tokenizer } from './spec.js';

export type CountTokens = (text: string) => number;

/** A vocabulary takes a while to load, so only commands that count do it. */
export async function tokenCounter(name: Tokenizer): Promise<CountTokens> {
  const { countTokens } = await (name === 'o200k_base'
    ? import('gpt-tokenizer/encoding/o200k_base')
    : import('gpt-tokenizer/encoding/cl100k_base'));
  // In a sky, "<|endoftext|>" is plain text.
  return (text) => countTokens(text, { disallowedSpecial: new Set() });
}
