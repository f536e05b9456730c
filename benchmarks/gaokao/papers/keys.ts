import { publishedCredit } from '../credit.js';
import type { QuestionType } from '../spec.js';
import { familyOf } from '../subjects.js';

const SEPARATOR = /[\s,、;/和]/g;
const DRESSING = /\\(?:text|mathrm|rm)|[${}*]|^\s*(?:【答案】|答案\s*:|(?:故?选)\s*:?)|[.。]\s*$/g;
const NUMBERED_LETTERS = /(?:【小题\d+】|\(\d+\)|\d+\s*[.、:)])\s*([A-G]+)[\s,、;.。]*/gy;
const CONCLUSION = /(?:故选|答案[选为是])\s*:?\s*([A-G](?:[ ,、]?[A-G])*)(?![A-Za-z])/g;
/** These papers have no question with several right options, so several letters are several answers. */
const SINGLE_CHOICE_ONLY = ['英语', '地理'];

const plain = (key: string): string => key.normalize('NFKC').replace(DRESSING, '').trim();
const ascending = (letters: string): string => [...new Set(letters)].sort().join('');

/** The letters of a key that holds nothing else, such as "c", "A、D" or "答案：B。". */
export function lettersOf(key: string): string | null {
  const letters = plain(key).replace(SEPARATOR, '').toUpperCase();
  return /^[A-G]+$/.test(letters) ? ascending(letters) : null;
}

/** The letters that a worked solution ends on (故选C), where it has just one such ending. */
export function concludedLetters(solution: string): string | null {
  const endings = new Set(
    [...plain(solution).matchAll(CONCLUSION)].map((match) => lettersOf(match[1] ?? '')),
  );
  return endings.size === 1 ? ([...endings][0] ?? null) : null;
}

/** Small letters and formulas are not taken for a choice: "a" fills a blank in English, and $AB$ is a segment. */
export function looksLikeChoice(key: string): boolean {
  return !/[a-z$]/.test(key.normalize('NFKC')) && lettersOf(key) !== null;
}

/** Whether a question lists one set of options, as a stand-alone choice question does. */
export function listsOptionsOnce(text: string): boolean {
  const normal = text.normalize('NFKC');
  const once = [...'ABC'].every(
    (letter) => normal.match(new RegExp(`(?<![A-Za-z])${letter}\\s?[.、:)]`, 'g'))?.length === 1,
  );
  return once && !/\(2\)|小题2/.test(normal);
}

function splitLetters(key: string, subject: string, type: QuestionType | undefined): string[] {
  const lines = plain(key)
    .split(/\s*[\n;]\s*/)
    .filter(Boolean);
  const letters = plain(key).replace(SEPARATOR, '');
  if (type === 'multi-choice') return lines.some((line) => line.length > 1) ? lines : [letters];
  if (lines.length > 1) {
    const groups = type === 'choice' || SINGLE_CHOICE_ONLY.includes(familyOf(subject));
    return groups ? [...letters] : lines;
  }
  const repeats = ascending(letters).length < letters.length;
  if (publishedCredit(subject) !== 'none' && !repeats) return [letters];
  const several = letters !== ascending(letters) || SINGLE_CHOICE_ONLY.includes(familyOf(subject));
  return several ? [...letters] : [letters];
}

/**
 * The keys of the sub-questions that one written key covers: "C\nB\nB", "CADCB DCBBA", "1.B 2.C", or the authors'
 * "【小题1】B 【小题2】…". Any other key comes back alone.
 */
export function splitKey(key: string, subject: string, type: QuestionType | undefined): string[] {
  if (type === 'open' || type === 'essay') return [key];
  if (looksLikeChoice(key)) return splitLetters(key, subject, type);
  const numbered = [...plain(key).matchAll(NUMBERED_LETTERS)];
  if (numbered.length > 1 && numbered.map(([whole]) => whole).join('') === plain(key))
    return numbered.map((match) => match[1] ?? '');
  const marked = key.split(/【小题\s*\d+】/).slice(1);
  // A letter may be followed by its explanation in brackets.
  return marked.length > 1
    ? marked.map((part) => /^\s*([A-G]+)\s*[（(]/.exec(part)?.[1] ?? part.trim())
    : [key];
}
