import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { Child, FC, PropsWithChildren } from 'hono/jsx';
import { Document } from '../reports/html/elements.js';
import { ASSETS } from './assets.js';
import { withQuery } from './paths.js';

export const PAGE_ROWS = 50;
const LARGEST_INT = 2 ** 31 - 1;

export const Page: FC<PropsWithChildren<{ title: string; language?: string; top?: Child }>> = (props) => (
  <Document
    {...props}
    head={[
      <link rel="stylesheet" href={ASSETS.styles} />,
      <link rel="icon" href={ASSETS.icon} />,
      <script type="module" src={ASSETS.script} />,
    ]}
  />
);

/** The value, or else the page that says there is no such thing. */
export function found<Value>(value: Value | null | undefined): Value {
  if (value === undefined || value === null) throw new HTTPException(404);
  return value;
}

/** A whole number from an address, within what PostgreSQL's int holds. */
export function numberIn(text: string | undefined): number | undefined {
  return /^\d+$/.test(text ?? '') && Number(text) <= LARGEST_INT ? Number(text) : undefined;
}

/** The rows that `?page=` asks for. Given their `total`, a page past the last is the last. */
export function pageOf(c: Context, total = Infinity, limit = PAGE_ROWS): { offset: number; limit: number } {
  const page = Math.min(numberIn(c.req.query('page')) ?? 1, Math.ceil(total / limit));
  return { offset: Math.max(0, page - 1) * limit, limit };
}

export const Pager: FC<{ c: Context; total: number; limit?: number; words?: [string, string] }> = ({
  c,
  total,
  limit = PAGE_ROWS,
  words = ['Previous', 'Next'],
}) => {
  const [page, pages] = [pageOf(c, total, limit).offset / limit + 1, Math.ceil(total / limit)];
  const link = (to: number, text: string): Child =>
    to >= 1 &&
    to <= pages &&
    to !== page && (
      <a class="button" href={withQuery(new URL(c.req.url).pathname, { ...c.req.query(), page: to })}>
        {text}
      </a>
    );
  return pages < 2 ? null : (
    <nav class="pager">
      <span class="faint">{`${page.toLocaleString('en')} / ${pages.toLocaleString('en')}`}</span>
      <span class="actions">
        {[link(1, '«'), link(page - 1, words[0]), link(page + 1, words[1]), link(pages, '»')]}
      </span>
    </nav>
  );
};
