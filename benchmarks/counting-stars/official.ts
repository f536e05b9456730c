import { z } from 'zod';
import { InputError } from '../../schemas/errors.js';
import { numeric, type Params, params } from '../../schemas/fields.js';
import type { ItemDraft } from '../../schemas/item.js';
import type { Blobs, Files } from '../../schemas/ports.js';
import { PARAMS, PARTS } from './generate.js';
import { languageOf, starsIn } from './prompts.js';
import type { Data } from './spec.js';
import type { CountTokens } from './tokens.js';

/** The size is in characters or words, so a whole prompt has at least as many characters. */
const LEAST_SKY_SHARE = 0.5;

const size = numeric(z.number().positive()).optional();
const rowSchema = z.object({
  question: z.string(),
  reference_counting_results: z.array(numeric(z.int())).min(1),
  parameters: params.nullish(),
  sky_size: size,
  context_size: size,
});

/** A test of an official file, with the hash of its prompt. */
export interface OfficialTest extends Data {
  prompt: string;
  tokens: number;
  params: Params;
}

function dataOf(row: z.infer<typeof rowSchema>, where: string): Data {
  const claimed = row.sky_size ?? row.context_size;
  if (claimed === undefined)
    throw new InputError(
      `${where}: has neither "sky_size" nor "context_size". Is this a Counting-Stars file?`,
    );
  const found = starsIn(row.question);
  const sky = found.reduce(
    (rest, star) => rest - (star.end - star.start),
    found.at(-1)?.end ?? row.question.length,
  );
  if (sky < claimed * LEAST_SKY_SHARE) {
    throw new InputError(
      `${where}: the prompt claims a size of ${claimed.toLocaleString('en')}, but has only ${sky.toLocaleString('en')} characters of sky around its stars. ` +
        'It is far too short, and its scores would mean nothing. Use a whole file, or generate the test with "sky" and "contextTokens".',
    );
  }
  const stars = row.reference_counting_results.map((count, index) => {
    // Reasoning files don't list the wrong counts.
    const stated = found[index]?.count === count ? found[index] : found.find((star) => star.count === count);
    if (!stated)
      throw new InputError(
        `${where}: "reference_counting_results" lists ${count}, but no star in the prompt has that count. The file is damaged; get it again.`,
      );
    return { count, wrong: stated.wrong };
  });
  return { size: claimed, stars };
}

/** Reads an official test or result file, and stores its prompts. */
export async function readOfficial(
  path: string,
  files: Files,
  blobs: Blobs,
  count: CountTokens,
): Promise<OfficialTest[]> {
  const tests: OfficialTest[] = [];
  for await (const { line, value } of files.jsonLines(path)) {
    const row = rowSchema.safeParse(value);
    if (!row.success) {
      const field = String(row.error.issues[0]?.path[0] ?? 'question');
      throw new InputError(
        `${path}:${line}: "${field}" is missing or malformed. Is this a Counting-Stars file, with one test on each line?`,
      );
    }
    const { question: prompt, parameters } = row.data;
    tests.push({
      ...dataOf(row.data, `${path}:${line}`),
      prompt: await blobs.put(prompt),
      tokens: count(prompt),
      params: parameters ?? PARAMS,
    });
  }
  if (tests.length === 0) throw new InputError(`${path}: holds no tests.`);
  return tests;
}

export async function* officialItems(
  tests: OfficialTest[],
  blobs: Blobs,
): AsyncGenerator<ItemDraft<Data>, void> {
  const seen = new Map<number, number>();
  for (const { size, stars, prompt, tokens, params } of tests) {
    const nth = (seen.get(size) ?? 0) + 1;
    seen.set(size, nth);
    const reference = JSON.stringify(stars.map((star) => star.count));
    const text = (await blobs.get(prompt)).toString();
    yield {
      key: nth > 1 ? `${size}-${nth}` : String(size),
      prompt: text,
      tokens,
      reference,
      parts: PARTS,
      params,
      vision: null,
      data: { size, stars },
    };
  }
}

/** The size field is in the authors' units, characters of Chinese or words of English; `prompt_tokens` is the real length. */
export function officialRow({ prompt, params, tokens, data: { stars } }: ItemDraft<Data>): unknown {
  const language = languageOf(prompt);
  const found = starsIn(prompt);
  const sky = found
    .map((star, index) => prompt.slice(found[index - 1]?.end ?? 0, star.start).trim())
    .join(language === 'zh' ? '' : ' ');
  return {
    question: prompt,
    context_size: language === 'zh' ? sky.length : sky.split(/\s+/).length,
    retrieval_question: `\n\n\n\n${prompt.slice(prompt.lastIndexOf('\n') + 1)}`,
    reference_counting_results: stars.map((star) => star.count),
    parameters: params,
    prompt_tokens: tokens,
  };
}
