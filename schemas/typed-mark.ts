/** Three digits after a comma may be thousands, so a decimal comma takes at most two. */
const MARK =
  /^'?(?<number>[+-]?(?:\d+(?:\.\d*|,\d{1,2})?|\.\d+)(?:e[+-]\d{1,2})?) ?(?:分|points?|pts?|marks?|stars?|星)?$/i;

/** A mark as a teacher types it: "4", "4,5", "４．５", "4.5分". Null for anything else. Check its range afterwards. */
export function readTypedMark(typed: string): number | null {
  const text = typed
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace('。', '.')
    .replace('−', '-')
    .trim();
  const number = MARK.exec(text)?.groups?.number;
  // Adding 0 turns -0 into 0.
  return number === undefined ? null : Number(number.replace(',', '.')) + 0;
}
