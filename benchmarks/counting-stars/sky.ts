import type { Language } from './prompts.js';
import type { CountTokens } from './tokens.js';

/** The distance between the points at which tokens are counted; between them, they are taken to be spread evenly. */
const STRIDE = 200;
const LONGEST_WORD = 30;

/** As the authors clean theirs: a Chinese sky loses whitespace, ASCII letters and ASCII punctuation. */
export function cleanSky(text: string, language: Language): string {
  return language === 'zh' ? text.replace(/[\s!-/:-~]+/g, '') : text.trim();
}

export function languageOfSky(text: string): Language {
  const sample = text.slice(0, 20_000);
  return (sample.match(/\p{Script=Han}/gu)?.length ?? 0) > (sample.match(/[A-Za-z]+/g)?.length ?? 0)
    ? 'zh'
    : 'en';
}

/** A text that can be cut at a number of tokens. Only as much of it as is needed gets counted. */
export class Sky {
  private readonly offsets = [0];
  private readonly totals = [0];

  constructor(
    readonly text: string,
    count: CountTokens,
    needed: number,
  ) {
    for (let start = 0, total = 0; start < text.length && total < needed;) {
      const end = this.breakNear(start + STRIDE);
      total += count(text.slice(start, end));
      this.offsets.push((start = end));
      this.totals.push(total);
    }
  }

  /** Of the part that was counted. */
  get characters(): number {
    return this.offsets.at(-1) ?? 0;
  }

  /** Where about this many tokens have gone by. */
  offsetAt(tokens: number): number {
    let [low, high] = [0, this.totals.length - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.totals[middle] as number) <= tokens) low = middle;
      else high = middle;
    }
    const [from, to, before, after] = [
      this.offsets[low],
      this.offsets[high],
      this.totals[low],
      this.totals[high],
    ] as [number, number, number, number];
    return this.breakNear(
      Math.round(from + (to - from) * Math.min(1, Math.max(0, (tokens - before) / (after - before)))),
    );
  }

  /** The offset itself, or the nearest before it that splits neither a word nor a surrogate pair. */
  private breakNear(offset: number): number {
    if (offset >= this.text.length) return this.text.length;
    const inWord = (at: number): boolean =>
      /^[A-Za-z0-9' ][A-Za-z0-9']$/.test(this.text.slice(at - 1, at + 1));
    for (let at = offset; at > 0 && at > offset - LONGEST_WORD; at--) {
      if (!inWord(at) && !/[\udc00-\udfff]/.test(this.text.charAt(at))) return at;
    }
    return offset;
  }
}
