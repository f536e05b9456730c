import { dirname, resolve } from 'node:path';
import { LineCounter, parseDocument } from 'yaml';
import { z } from 'zod';
import { benchmarks } from '../benchmarks/registry.js';
import { checkFile, readText, shown } from '../infra/files/text.js';
import { benchmarkShape, campaignShape } from '../schemas/campaign.js';
import { InputError, messageOf } from '../schemas/errors.js';
import { LIMITS } from '../schemas/limits.js';
import { Explainer, type KeyPath } from './explain-issues.js';

const MOST_COMPLAINTS = 8;

const entries = benchmarks.map(({ type, settings }) =>
  z.strictObject({ type: z.literal(type), ...benchmarkShape, ...settings.shape }),
);
const benchmarkSchema = z.discriminatedUnion('type', entries as [(typeof entries)[number]], {
  error: `must be one of: ${benchmarks.map(({ type }) => type).join(', ')}`,
});
export const campaignSchema = z.strictObject({
  ...campaignShape,
  benchmarks: z.array(benchmarkSchema).min(1),
});

export type BenchmarkSettings = z.infer<z.ZodObject<typeof benchmarkShape>> & { type: string };

/** A campaign file whose form is right. The files that it names have not been read. */
export interface CampaignFile extends z.infer<z.ZodObject<typeof campaignShape>> {
  benchmarks: BenchmarkSettings[];
  /** What its paths are relative to. */
  folder: string;
  /** The start of a message about a key: its file, line and path. */
  at(path: KeyPath): string;
}

/**
 * A key with nothing after it counts as left out, except among params, where null has a meaning. An unknown one is
 * still refused: `{ input: 0,6 }` is the key `input` and a blank key `6`.
 */
function withoutBlanks(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutBlanks);
  if (typeof value !== 'object' || value === null) return value ?? undefined;
  return Object.fromEntries(
    Object.entries(value).map(([key, entry]) => [
      key,
      /params$/i.test(key) ? (entry ?? undefined) : withoutBlanks(entry),
    ]),
  );
}

export function parseCampaign(text: string, path: string): CampaignFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const [broken] = document.errors;
  if (broken) {
    const why =
      broken.code === 'MULTIPLE_DOCS'
        ? 'a second document starts here'
        : broken.message.replace(/[:"].*/s, '');
    throw new InputError(
      `${shown(path)}:${lineCounter.linePos(broken.pos[0]).line}: not valid YAML: ${why}. Check the indentation, colons and quotes here.`,
    );
  }
  let content: unknown;
  try {
    content = withoutBlanks(document.toJS());
  } catch (error) {
    throw new InputError(`${shown(path)}: not valid YAML: ${messageOf(error)}.`);
  }

  const explainer = new Explainer(shown(path), document, lineCounter);
  const parsed = campaignSchema.safeParse(content);
  if (!parsed.success)
    throw new InputError(
      explainer.explain(parsed.error.issues, campaignSchema).slice(0, MOST_COMPLAINTS).join('\n'),
    );
  return { ...parsed.data, folder: dirname(path), at: (keys) => explainer.at(keys) };
}

export async function readCampaign(given: string): Promise<CampaignFile> {
  const path = resolve(given);
  await checkFile(path, LIMITS.campaignFileBytes);
  const text = await readText(path, 'utf-8').catch((error: unknown) => {
    // The advice to name an encoding is for the files that this one names.
    throw new InputError(messageOf(error).replace(/, or name its encoding.*/, '.'));
  });
  return parseCampaign(text, path);
}
