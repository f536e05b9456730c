import type { Outline } from '../../schemas/campaign.js';
import { InputError } from '../../schemas/errors.js';
import type { ItemDraft } from '../../schemas/item.js';
import type { Blobs, Files } from '../../schemas/ports.js';
import type { LoadContext } from '../benchmark.js';
import { builtInSky } from './built-in-sky.js';
import { generateItems, lengthsOf, PARAMS, SKY_MARGIN, skyTokensNeeded } from './generate.js';
import { officialItems, type OfficialTest, readOfficial } from './official.js';
import { starsIn } from './prompts.js';
import { cleanSky, languageOfSky, Sky } from './sky.js';
import type { Data, GeneratedSpec, Settings, Spec } from './spec.js';
import { type CountTokens, tokenCounter } from './tokens.js';

const GENERATING = [
  'sky',
  'language',
  'task',
  'contextTokens',
  'stars',
  'lengths',
  'answerTokens',
  'order',
  'seed',
] as const;
const TOKENS_PER_COUNT = 3;
/** More than the built-in skies need. */
const CHARACTERS_PER_TOKEN = { en: 6, zh: 1.5 };
/** No test uses more of a sky than this, so the rest of a large folder is not read. */
const MOST_SKY_CHARACTERS = 32_000_000;

type Loaded = { spec: Spec; outline: Outline };
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

async function readSky(path: string, files: Files): Promise<string> {
  const texts: string[] = [];
  for (const file of await files.list(path, ['.txt', '.md'])) {
    if (sum(texts.map((text) => text.length)) < MOST_SKY_CHARACTERS)
      texts.push((await files.text(file)).trim());
  }
  if (texts.length === 0) throw new InputError(`${path}: has no .txt or .md files to make a sky of.`);
  return texts.join('\n');
}

/** The part of the operator's sky that the longest test may use. */
function usableSky(path: string, text: string, spec: GeneratedSpec, count: CountTokens): string {
  const needed = skyTokensNeeded(spec, count);
  const cleaned = cleanSky(text, spec.language);
  const usable = cleaned.slice(0, new Sky(cleaned, count, spec.contextTokens * SKY_MARGIN).characters);
  const tokens = count(usable);
  if (tokens < needed) {
    const cleaning = spec.language === 'zh' ? ' without its whitespace and ASCII text' : '';
    throw new InputError(
      `${path}: the sky is too short. It has ${tokens.toLocaleString('en')} tokens${cleaning}, and the longest test needs ` +
        `${needed.toLocaleString('en')}. Add text, or lower contextTokens.`,
    );
  }
  if (starsIn(usable).length > 0)
    throw new InputError(
      `${path}: the sky already has star sentences in it. Use plain text; an official file goes under "file".`,
    );
  return usable;
}

async function loadGenerated(
  settings: Settings,
  { files, blobs }: LoadContext,
  count: CountTokens,
): Promise<Loaded> {
  const text = settings.sky === undefined ? '' : await readSky(settings.sky, files);
  const {
    language = languageOfSky(text),
    task = 'acquisition',
    contextTokens = 128_000,
    stars = 32,
    lengths = 32,
  } = settings;
  const { answerTokens = 5 * stars + 64, order = 'shuffled', seed = '0', tokenizer } = settings;
  const spec: GeneratedSpec = {
    sky: null,
    language,
    task,
    contextTokens,
    stars,
    lengths,
    answerTokens,
    order,
    seed,
    tokenizer,
  };
  if (settings.sky === undefined) skyTokensNeeded(spec, count);
  else spec.sky = await blobs.put(usableSky(settings.sky, text, spec, count));

  const notes = spec.sky
    ? []
    : ["The sky is Proctor's built-in generated text, so scores don't compare with published ones."];
  const promptTokens = sum(lengthsOf(spec)) - lengths * answerTokens;
  return {
    spec,
    outline: {
      items: lengths,
      promptTokens,
      outputTokens: lengths * stars * TOKENS_PER_COUNT,
      judgeCalls: 0,
      params: PARAMS,
      notes,
    },
  };
}

export async function load(settings: Settings, context: LoadContext): Promise<Loaded> {
  const { file, tokenizer } = settings;
  const extra = GENERATING.find((key) => settings[key] !== undefined);
  if (file !== undefined && extra)
    throw new InputError(
      `"${extra}" is for generated tests, and "file" runs one as it is. Take out one of the two.`,
    );
  const count = await tokenCounter(tokenizer);
  if (file === undefined) return loadGenerated(settings, context, count);

  const tests = await readOfficial(file, context.files, context.blobs, count);
  const outline = {
    items: tests.length,
    promptTokens: sum(tests.map((test) => test.tokens)),
    outputTokens: sum(tests.map((test) => test.stars.length)) * TOKENS_PER_COUNT,
    judgeCalls: 0,
    params: tests[0]?.params ?? PARAMS,
    notes: [],
  };
  return { spec: { file: await context.blobs.put(JSON.stringify(tests)), tokenizer }, outline };
}

export async function* itemsOf(spec: Spec, blobs: Blobs): AsyncGenerator<ItemDraft<Data>, void> {
  if ('file' in spec)
    return yield* officialItems(JSON.parse((await blobs.get(spec.file)).toString()) as OfficialTest[], blobs);
  const { sky, language, contextTokens } = spec;
  const text = sky
    ? (await blobs.get(sky)).toString()
    : builtInSky(language, contextTokens * CHARACTERS_PER_TOKEN[language]);
  yield* generateItems(spec, text, await tokenCounter(spec.tokenizer));
}
