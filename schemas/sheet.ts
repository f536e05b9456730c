export type SheetLanguage = 'en' | 'zh';

/** A marking sheet's columns in order, with their headings. Either language's are read back. */
export const SHEET_COLUMNS = {
  code: { en: 'code', zh: '编号' },
  item: { en: 'item', zh: '题号' },
  part: { en: 'part', zh: '小题' },
  question: { en: 'question', zh: '题目' },
  reference: { en: 'reference', zh: '参考答案' },
  answer: { en: 'answer', zh: '作答' },
  points: { en: 'out of', zh: '满分' },
  mark: { en: 'mark', zh: '得分' },
  comment: { en: 'comment', zh: '评语' },
  teacher: { en: 'teacher', zh: '阅卷人' },
} as const;
export type SheetColumn = keyof typeof SHEET_COLUMNS;

export interface SheetRow extends Record<Exclude<SheetColumn, 'points' | 'mark'>, string> {
  points: number;
  mark: number | null;
  /** The hash of the question's picture. */
  image: string | null;
}

/** Excel holds 32,767 characters in a cell. */
export const CELL_CHARACTERS = 32_000;
