import { type Asked, wantsFalse } from './asked.js';
import { asChoice, followedBy, type Mention, mentionsIn, precededBy } from './mentions.js';
import { type OptionLine, optionLinesIn } from './option-lines.js';
import { choiceByText } from './option-texts.js';
import { lastRefusal, type Statement, statementsIn } from './statements.js';
import { choiceFrom, type Verdict, verdictsIn } from './verdicts.js';

export interface Reading {
  /** Empty for "none of them"; null for an answer that hedges. */
  choice: string | null;
  /** The reply gives it as its answer. Otherwise it follows from what the reply says of the options. */
  stated: boolean;
}

export const SUMMING_UP =
  /综上|总之|综合(?:以上|上述|来看|分析)|总结|\bin (?:conclusion|summary)|\bto sum up/gi;
const opensReply = precededBy(String.raw`^(?:assistant:)?[\s:([【]{0,3}(?:选项|option )?`);
const standsAlone = followedBy(
  String.raw`[)\]】]? ?(?:选?项)?(?:[.。]?(?:\n|$)|。|[,;] ?(?:因为|because|since|as\b)| ?【?(?:解析|分析)| [①-⑳])`,
);
const joinsOn = precededBy(String.raw`(?:\n\(?|[和及、,;] ?| and )`);

/** The options set out one after another from `from` on: "B. 电流最大⏎D. 方向由Q指向P". */
function runFrom(text: string, lines: OptionLine[], from: number): OptionLine[] {
  const run: OptionLine[] = [];
  for (const line of lines.filter(({ start }) => start >= from)) {
    const last = run.at(-1);
    const adjoins = last
      ? line.letter > last.letter &&
        joinsOn(text, line.start) &&
        !/\n./.test(text.slice(last.start, line.start - 1))
      : line.start === from;
    if (!line.quoted || !adjoins) break;
    run.push(line);
  }
  return run;
}

/** The last statement that answers this question, rather than opening a list or naming the options left over. */
function lastAnswer(
  statements: Statement[],
  lines: OptionLine[],
  { several, wants }: Asked,
): Statement | undefined {
  const listed = new Set(lines.flatMap((line) => (line.listed ? line.start : [])));
  const usable = statements.filter(({ kind, start }) => !(listed.has(start) && kind === 'label'));
  const fits = ({ letters }: Statement): boolean => several || letters.length === 1;
  const answer = usable.findLast((statement) => {
    if (statement.kind === 'false') return wants === 'false';
    // Asked for the false option, models still call it "the correct option".
    return statement.kind !== 'true' || wants !== 'false' || statement.letters.length === 1;
  });
  if (wants || (answer && (fits(answer) || answer.kind !== 'true'))) return answer;
  return usable.findLast((statement) => statement.kind === 'false' && !several && fits(statement)) ?? answer;
}

/** An option that is set out by itself, outside any list of them, and that the reply does not go on to reject. */
function picked(text: string, lines: OptionLine[], verdicts: Verdict[], asked: Asked): string | null {
  const lone = lines.filter(({ quoted, listed }) => quoted && !listed);
  const leading = lone.filter(({ leads }) => leads);
  const candidates =
    leading.length > 0
      ? leading
      : lone.filter(({ start, body }) => text.slice(start, body).endsWith('.') && introduces(text, start));
  const [first] = candidates;
  if (!first) return null;
  const letters = asChoice(candidates.map(({ letter }) => letter));
  const run = asChoice(runFrom(text, lines, first.start).map(({ letter }) => letter));
  const choice = asked.several ? (run.length > 1 ? run : letters) : letters;
  if (!asked.several && choice.length > 1) return null;
  const against = [
    'out',
    { true: 'false', false: 'true', either: '' }[asked.wants ?? (asked.several ? 'true' : 'either')],
  ];
  const rejected = [...choice].some((letter) =>
    against.includes(verdicts.findLast((verdict) => verdict.letters.includes(letter))?.says ?? 'none'),
  );
  return rejected ? null : choice;
}

const introduces = precededBy(String.raw`(?:(?<!不)[是为于:]|[)?] |[一-鿿] |(?<!not)(?<=\b[a-z]{2,12}) )\s?`);

function opening(text: string, [first]: Mention[]): string | null {
  return first &&
    opensReply(text, first.start) &&
    standsAlone(text, first.end) &&
    !/或|or/.test(text.slice(first.start, first.end))
    ? asChoice(first.letters)
    : null;
}

/** Reads the reply to one choice question, in plain text. Null when it holds no sign of a choice. */
export function readOne(text: string, question: Asked): Reading | null {
  const asked: Asked = { ...question, wants: question.wants ?? (echoesFalseWanted(text) ? 'false' : null) };
  const mentions = mentionsIn(text);
  const lines = optionLinesIn(text);
  const statements = statementsIn(text, mentions);
  const verdicts = verdictsIn(text, mentions, lines, statements);

  const answer = lastAnswer(statements, lines, asked);
  if (lastRefusal(text) > (answer?.start ?? -1)) return { choice: '', stated: true };
  const summary = [...text.matchAll(SUMMING_UP)].at(-1)?.index ?? -1;
  if (summary > (answer?.start ?? -1)) {
    const concluded = verdicts.filter(({ at }) => at > summary);
    const choice = concluded.some(({ says }) => says !== 'out') ? choiceFrom(concluded, asked) : null;
    // Faulting an option overturns a stated answer only where the false option is known to be wanted.
    if (choice && (asked.wants || concluded.some(({ says }) => says !== 'false')))
      return { choice, stated: true };
  }
  if (answer) {
    const run = runFrom(text, lines, answer.start).filter(
      ({ start }) => !verdicts.some(({ at, says }) => at === start - 1 && says !== 'true'),
    );
    const letters =
      answer.letters + (asked.several || run.length > 1 ? run.map(({ letter }) => letter).join('') : '');
    return { choice: answer.hedged ? null : asChoice(letters), stated: true };
  }

  const bare = asked.several && /^[A-H](?:\n[A-H])+$/.test(text) ? null : opening(text, mentions);
  const given = bare ?? picked(text, lines, verdicts, asked);
  if (given) return { choice: given, stated: true };
  const choice = choiceFrom(verdicts, asked) ?? choiceByText(text, asked.options);
  return choice ? { choice, stated: false } : null;
}

/** A reply often begins by copying the question. */
function echoesFalseWanted(text: string): boolean {
  return wantsFalse(/^[^\n]{0,400}?[是有为] ?(?:\( ?[A-H]? ?\)|:?\n)/.exec(text)?.[0].slice(-30) ?? '');
}
