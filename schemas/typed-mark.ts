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

/** A share of a question's points may be a third, which a marker can only write rounded. */
export const statedPoints = (points: number): number => Number(points.toFixed(2));

/** A mark from 0 to the points, or null. The points as stated, or to a spreadsheet's 15 digits, are full marks. */
export function withinPoints(mark: number, points: number): number | null {
  if (mark === statedPoints(points) || Math.abs(mark - points) < 1e-9) return points;
  return mark >= 0 && mark <= points ? mark : null;
}
