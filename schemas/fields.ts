import { z } from 'zod';

const SCALES: Record<string, number> = { '': 1, k: 1e3, m: 1e6 };

/** `"16"`, `256_000` and `256K` are strings to YAML, and numbers to people. */
function typedNumber(value: unknown): unknown {
  const match = typeof value === 'string' ? /^(\d[\d_]*(?:\.\d+)?) ?([km]?)$/i.exec(value.trim()) : null;
  if (!match) return value;
  return Number(match[1]?.replaceAll('_', '')) * (SCALES[match[2]?.toLowerCase() ?? ''] ?? 1);
}

/** A number within `schema`'s bounds, also when typed as text. */
export function numeric<Schema extends z.ZodType<number>>(schema: Schema): z.ZodPreprocess<Schema> {
  return z.preprocess(typedNumber, schema);
}

/** Text that may be typed as a number, such as a campaign named 2025. */
export function textual<Schema extends z.ZodType<string>>(schema: Schema): z.ZodPreprocess<Schema> {
  return z.preprocess((value) => (typeof value === 'number' ? String(value) : value), schema);
}

/** A list, where one entry may stand alone. */
export function oneOrMore<Entry>(entry: z.ZodType<Entry>): z.ZodType<Entry[]> {
  return z.union([z.array(entry), entry.transform((value) => [value])]);
}

export const count = numeric(z.int().min(1));
export const amount = numeric(z.number().min(0));
export const path = textual(z.string().min(1));
export const seed = textual(z.string().min(1));

const line = z
  .string()
  .trim()
  .min(1)
  .max(120)
  .regex(/^\P{Cc}*$/u, 'must be one line of text');
export const label = textual(line);
/** A name that is a segment of a workflow id and of a URL. */
export const identifier = textual(
  line.regex(/^(?![.-])[^/\\]*$/, 'must not hold a slash, or start with "." or "-"'),
);

export const params = z.record(z.string(), z.unknown());
export type Params = z.infer<typeof params>;
