import { z } from 'zod';
import { numeric, path, seed } from '../../schemas/fields.js';
import type { Language, Star, Task } from './prompts.js';

export const settingsSchema = z.object({
  file: path.optional().describe('An official test or result file, to run as it is.'),
  sky: path.optional().describe('A text file, or a folder of .txt and .md files. Default: a generated text.'),
  language: z.enum(['zh', 'en']).optional().describe("Default: the sky's, or en."),
  task: z.enum(['acquisition', 'reasoning']).optional().describe('Default: acquisition.'),
  contextTokens: numeric(z.int().min(1).max(1_048_576))
    .optional()
    .describe('The longest length. Default: 128000.'),
  stars: numeric(z.int().min(1).max(1024)).optional().describe('M. Default: 32.'),
  lengths: numeric(z.int().min(1).max(10_000)).optional().describe('N. Default: 32.'),
  answerTokens: numeric(z.int().min(0))
    .optional()
    .describe('Room left in each length. Default: 5 a star, and 64.'),
  order: z.enum(['shuffled', 'increasing']).optional().describe('Of the counts. Default: shuffled.'),
  seed: seed.optional(),
  tokenizer: z.enum(['cl100k_base', 'o200k_base']).default('cl100k_base'),
});
export type Settings = z.infer<typeof settingsSchema>;
export type Tokenizer = Settings['tokenizer'];

export interface GeneratedSpec {
  /** The hash of the text; null for the built-in one. */
  sky: string | null;
  language: Language;
  task: Task;
  contextTokens: number;
  stars: number;
  lengths: number;
  answerTokens: number;
  order: 'shuffled' | 'increasing';
  seed: string;
  tokenizer: Tokenizer;
}

export interface OfficialSpec {
  /** The hash of the list of its tests. */
  file: string;
  tokenizer: Tokenizer;
}

export type Spec = GeneratedSpec | OfficialSpec;

export interface Data {
  /** The length asked for or, in an official file, the one that it claims. */
  size: number;
  stars: Star[];
}
