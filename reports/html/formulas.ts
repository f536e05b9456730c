import katex from 'katex';
import 'katex/contrib/mhchem';

const LONGEST_FORMULA = 4000;

/** Code, which is left alone, and then each way that models delimit a formula. */
const SPANS = new RegExp(
  [
    /```[\s\S]*?```|`[^`\n]+`|\\[\\$]/,
    /\$\$(?<dollars>(?:[^$\\]|\\[\s\S])+)\$\$/,
    /\\\[(?<brackets>(?:[^\\]|\\[^[\]])+)\\\]/,
    /(?<environment>\\begin\{(?<name>\w+\*?)\}[\s\S]{0,2000}?\\end\{\k<name>\})/,
    /\\\((?<parentheses>(?:[^\\]|\\[^()])+)\\\)/,
    // A digit after the second sign makes it a price: "$5 or $10".
    /\$(?<dollar>(?:[^$\\\n]|\\.|\n(?!\n))+)\$(?!\d)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/** A few characters of these can fill memory (macros, a million columns) or write to the server's console. */
const UNSAFE =
  /\\(?:[gex]?def|let|futurelet|(?:new|renew|provide)command|(?:err)?message|show)(?![a-zA-Z])|align(?:ed)?at/;

export interface Formula {
  /** As written, with its delimiters. */
  source: string;
  latex: string;
  display: boolean;
}

export function replaceFormulas(text: string, replacement: (formula: Formula) => string): string {
  return text.replace(SPANS, (source, ...rest) => {
    const found = rest.at(-1) as Record<string, string | undefined>;
    const display = found.dollars ?? found.brackets ?? found.environment;
    const latex = display ?? found.parentheses ?? found.dollar;
    return latex === undefined ? source : replacement({ source, latex, display: display !== undefined });
  });
}

/** Null for a formula that is better shown as it was written. Without `trust`, KaTeX makes no link or image. */
export function formulaHtml({ latex, display }: Formula): string | null {
  if (latex.length > LONGEST_FORMULA || UNSAFE.test(latex)) return null;
  // KaTeX warns of each character that its fonts lack, and has no setting against it.
  const { warn } = console;
  console.warn = () => {};
  let trusting = false;
  try {
    const html = katex.renderToString(latex, {
      displayMode: display,
      strict: 'ignore',
      maxSize: 10,
      trust: () => !(trusting = true),
    });
    return trusting ? null : html;
  } catch {
    return null;
  } finally {
    console.warn = warn;
  }
}
