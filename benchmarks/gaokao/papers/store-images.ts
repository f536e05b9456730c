import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { unescape } from 'node:querystring';
import pLimit from 'p-limit';
import { InputError } from '../../../schemas/errors.js';
import { LIMITS } from '../../../schemas/limits.js';
import type { LoadContext } from '../../benchmark.js';
import { imageSources } from '../image-tags.js';
import { itemKey } from '../spec.js';
import type { ReadQuestion } from './question.js';

const AT_ONCE = 3;
const MOST_PROBLEMS = 10;
const EMBEDDED = /^data:[^,]*;base64,/i;

type Ports = Pick<LoadContext, 'files' | 'blobs' | 'images'>;

export const isRemote = (source: string): boolean => /^(https?:)?\/\//i.test(source);

function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
}

/** Links are followed first, so that none leads out of the folder. */
async function localPath(source: string, file: string, folder: string, { files }: Ports): Promise<string> {
  const spellings = new Set([source, unescape(source)].map((path) => path.replaceAll('\\', '/')));
  let outside = false;
  for (const base of [dirname(file), folder, dirname(folder)]) {
    for (const spelling of spellings) {
      const found = await files.locate(resolve(base, spelling));
      if (found && isInside(folder, found)) return found;
      outside ||= found !== null;
    }
  }
  throw new InputError(
    outside
      ? `is outside the papers' folder. Move it into ${folder}.`
      : "is missing. Its path must start from the subject's file, the papers' folder or the one above it.",
  );
}

/**
 * Reads, checks and stores the images of these questions, and gives each question's hashes. If some can't be had, it
 * refuses with a list of them.
 */
export async function storeImages(
  questions: ReadQuestion[],
  { folder, remoteImages }: { folder: string; remoteImages: boolean },
  ports: Ports,
): Promise<Map<ReadQuestion, string[]>> {
  async function contentOf(source: string, file: string): Promise<Buffer> {
    if (source === '') throw new InputError('has no "src".');
    if (EMBEDDED.test(source)) return Buffer.from(source.replace(EMBEDDED, ''), 'base64');
    if (!isRemote(source))
      return ports.files.bytes(await localPath(source, file, folder, ports), LIMITS.imageBytes);
    if (remoteImages) return ports.images.fetch(source.replace(/^\/\//, 'https://'));
    throw new InputError('is a URL. Set "remoteImages: true" to fetch it.');
  }

  const limit = pLimit(AT_ONCE);
  let failures = 0;
  /** Null for one that was not tried, as the list of problems was full. */
  async function store(source: string, file: string): Promise<string | InputError | null> {
    if (failures >= MOST_PROBLEMS) return null;
    try {
      const image = await contentOf(source, file);
      await ports.images.check(image);
      return await ports.blobs.put(image);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failures++;
      return error;
    }
  }

  const started = new Map<string, ReturnType<typeof store>>();
  const wanted = questions.flatMap((question) =>
    imageSources(question.text).map((source) => ({ question, source })),
  );
  const outcomes = await Promise.all(
    wanted.map(({ question: { file }, source }) => {
      const key = isRemote(source) ? source : `${dirname(file)}\n${source}`;
      if (!started.has(key)) started.set(key, limit(store, source, file));
      return started.get(key) as ReturnType<typeof store>;
    }),
  );

  const hashes = new Map(questions.map((question) => [question, [] as string[]]));
  const problems = wanted.flatMap(({ question, source }, index) => {
    const outcome = outcomes[index];
    if (typeof outcome === 'string') hashes.get(question)?.push(outcome);
    if (!(outcome instanceof InputError)) return [];
    return `  ${question.where} (question ${itemKey(question)}): the image "${source.slice(0, 200)}" ${outcome.message}`;
  });
  if (problems.length === 0) return hashes;
  const more = problems.length > MOST_PROBLEMS || outcomes.includes(null) ? ['  There may be more.'] : [];
  const lines = [...problems.slice(0, MOST_PROBLEMS), ...more].join('\n');
  throw new InputError(
    `some images can't be used. Mend them, or list their subjects under "dropImages".\n${lines}`,
  );
}
