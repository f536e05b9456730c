import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const read = (name: string): Buffer =>
  readFileSync(createRequire(import.meta.url).resolve(`katex/dist/${name}`));

/** KaTeX's style sheet, with each font at the address that `place` gives it. */
export function katexStyles(place: (name: string, font: Buffer) => string): string {
  return read('katex.min.css')
    .toString()
    .replace(
      /src:url\(fonts\/([\w-]+\.woff2)\)[^;}]*/g,
      (_, name: string) => `src:url(${place(name, read(`fonts/${name}`))})`,
    );
}
