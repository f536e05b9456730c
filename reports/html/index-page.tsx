import { raw } from 'hono/html';
import { renderToString } from 'hono/jsx/dom/server';
import type { ItemRecord } from '../../schemas/item.js';
import type { CampaignStatus } from '../../schemas/status.js';
import type { Block } from '../../schemas/summary.js';
import { Blocks } from './blocks.js';
import { Document, Heading } from './elements.js';
import { katexStyles } from './katex-files.js';
import { Answer, type AnswerProps, Question, type QuestionProps } from './record.js';
import { Overview, StatusBadge } from './status.js';
import { STYLES } from './styles.js';

const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; form-action 'none'";
const BODY = '<!--body-->';

/** An item with each model's answer to it. */
export interface AnsweredItem extends QuestionProps, Pick<AnswerProps, 'counting'> {
  answers: { model: string; record: ItemRecord }[];
}

export interface IndexSection {
  name: string;
  title: string;
  blocks: Block[];
  /** Only where the operator asked for the questions. */
  items?: AsyncIterable<AnsweredItem>;
}

/** The summary pages as one file that needs no other, and has no script. It comes in pieces, as items may be many. */
export async function* indexPage(status: CampaignStatus, sections: IndexSection[]): AsyncGenerator<string> {
  const questions = sections.some(({ items }) => items);
  const fonts = questions
    ? katexStyles((_, font) => `data:font/woff2;base64,${font.toString('base64')}`)
    : '';
  const [opening = '', closing = ''] = renderToString(
    <Document
      title={status.campaign}
      head={[
        <meta http-equiv="Content-Security-Policy" content={POLICY} />,
        raw(`<style>${fonts}${STYLES}</style>`),
      ]}
      top={
        <nav>
          {sections.map(({ name }, index) => (
            <a href={`#benchmark-${index}`}>{name}</a>
          ))}
        </nav>
      }
    >
      <Heading title={status.campaign} badge={<StatusBadge status={status.status} />} />
      <Overview status={status} examples={questions} />
      {raw(BODY)}
    </Document>,
  ).split(BODY);

  yield opening;
  for (const [index, { name, title, blocks, items }] of sections.entries()) {
    yield renderToString([
      <h2 id={`benchmark-${index}`}>
        {name} <small>{title}</small>
      </h2>,
      <Blocks blocks={blocks} />,
    ]);
    for await (const { answers, counting, ...question } of items ?? [])
      yield renderToString(
        <details class="item">
          <summary>{question.item.key}</summary>
          <Question {...question} />
          <div class="columns">
            {answers.map(({ model, record }) => (
              <Answer title={model} record={record} counting={counting} />
            ))}
          </div>
        </details>,
      );
  }
  yield closing;
}
