import markdownIt, { type RendererRule } from 'markdown-it';
import { type Formula, formulaHtml, replaceFormulas } from './formulas.js';

/** Past these, the rest is shown as it was written, so that no text can stall the server. */
const MOST_FORMULAS = 1000;
const MOST_CELLS = 50_000;

/** Formulas are taken out before Markdown can mangle them. These noncharacters hold their places. */
const PLACE = /\uFDD0(\d+)\uFDD1/g;

/**
 * The text is someone's answer, so no rule may fetch anything or drop a character that carries meaning: HTML, links
 * and images stay as written, and so do `2*3*4`, a blank `____` and the numbers of a list.
 */
const markdown = markdownIt('zero', { breaks: true, maxNesting: 12 }).enable([
  'backticks',
  'blockquote',
  'emphasis',
  'fence',
  'heading',
  'hr',
  'list',
  'newline',
  'table',
]);
const { escapeHtml } = markdown.utils;
const { rules } = markdown.renderer;

type Token = Parameters<RendererRule>[0][number];

function rule(render: (token: Token, formulas: Formula[]) => string): RendererRule {
  return (tokens, index, _, env) => render(tokens[index] as Token, (env as { formulas: Formula[] }).formulas);
}

const asWritten = (text: string, formulas: Formula[]): string =>
  escapeHtml(text.replace(PLACE, (_, index: string) => formulas[Number(index)]?.source ?? ''));

rules.text = rule(({ content }, formulas) =>
  escapeHtml(content).replace(PLACE, (place, index: string) => {
    const formula = Number(index) < MOST_FORMULAS ? formulas[Number(index)] : undefined;
    return (formula && formulaHtml(formula)) ?? asWritten(place, formulas);
  }),
);
rules.code_inline = rule(({ content }, formulas) => `<code>${asWritten(content, formulas)}</code>`);
rules.fence = rule(({ content, info }, formulas) => {
  const firstLine = /^\s*[\w+#-]*\s*$/.test(info) ? '' : `${info}\n`;
  return `<pre>${asWritten(firstLine + content, formulas)}</pre>`;
});
rules.em_open = rules.em_close = rule(({ markup }) => markup);
rules.strong_open = rule(({ markup }) => (markup === '**' ? '<strong>' : markup));
rules.strong_close = rule(({ markup }) => (markup === '**' ? '</strong>' : markup));
rules.hr = rule(({ markup }) => (markup.startsWith('_') ? `<p>${markup}</p>` : '<hr>'));
rules.list_item_open = rule(({ info }) => (info ? `<li value="${Number(info)}">` : '<li>'));
// An answer's headings must not pass for the page's own.
rules.heading_open = () => '<p><strong>';
rules.heading_close = () => '</strong></p>';

/** Short rows of a table are filled up, so its cells can far outnumber its characters. */
function hasHugeTable(text: string): boolean {
  const lines = text.split(/[\r\n]/);
  return lines.some((line) => line.split('|').length * lines.length > MOST_CELLS);
}

/** Markdown and LaTeX from a stranger, as HTML that runs nothing and fetches nothing. */
export function markdownHtml(text: string): string {
  if (hasHugeTable(text)) return `<pre>${escapeHtml(text)}</pre>`;
  const formulas: Formula[] = [];
  const held = replaceFormulas(
    text.replace(/[\uFDD0\uFDD1]/g, '\uFFFD'),
    (formula) => `\uFDD0${formulas.push(formula) - 1}\uFDD1`,
  );
  return markdown.render(held, { formulas });
}
