import ExcelJS, { type Cell, type CellValue, type RichText } from 'exceljs';
import { format } from 'numfmt';
import { InputError, messageOf } from '../../schemas/errors.js';
import { LIMITS } from '../../schemas/limits.js';
import type { Located } from '../../schemas/ports.js';
import { checkFile, shown } from './text.js';

export interface GridRow extends Located<string[]> {
  /** The columns whose formula failed. */
  errors?: number[];
}

/** Formats that do more than round a number: percentages, fractions and leading zeros. */
const TELLING_FORMAT = /%|\?\/|^00+$/;
const TIME_FORMAT = /[hs]\]?:|:ss/i;
const DAY_MS = 86_400_000;
/** The day that a spreadsheet gives 1970-01-01. */
const EPOCH_DAY = 25_569;
const SCRIPTS = { superscript: '^', subscript: '_' };

const runText = ({ text, font }: RichText): string =>
  font?.vertAlign && font.vertAlign in SCRIPTS ? `${SCRIPTS[font.vertAlign]}{${text}}` : text;

function textOf(value: CellValue, pattern = ''): string {
  if (value === null || value === undefined) return '';
  // Spreadsheets show 15 digits, which hides the error of binary fractions.
  if (typeof value === 'number')
    return TELLING_FORMAT.test(pattern)
      ? format(pattern, value, { throws: false }).trim()
      : String(Number(value.toPrecision(15)));
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (typeof value === 'string') return value.replace(/\r\n?/g, '\n');
  if (value instanceof Date)
    return TIME_FORMAT.test(pattern)
      ? format(pattern, value.getTime() / DAY_MS + EPOCH_DAY, { throws: false })
      : value.toISOString().replace('T00:00:00.000Z', '');
  if ('richText' in value) return textOf(value.richText.map(runText).join(''));
  if ('hyperlink' in value) return textOf(value.text);
  return 'error' in value ? value.error : textOf(value.result, pattern);
}

/** A formula's `value` leaves out a result of 0 or FALSE. */
const valueOf = (cell: Cell): CellValue =>
  cell.type === ExcelJS.ValueType.Formula ? cell.result : cell.value;

/** The rows of each visible sheet of a workbook. */
export async function workbookSheets(path: string): Promise<{ name: string; rows: GridRow[] }[]> {
  await checkFile(path, LIMITS.wholeFileBytes);
  const workbook = new ExcelJS.Workbook();
  await workbook.xlsx.readFile(path).catch((error: unknown) => {
    throw new InputError(
      `${shown(path)}: not an XLSX workbook (${messageOf(error).split(' : ')[0]}). Save it as .xlsx, without a password.`,
    );
  });
  return workbook.worksheets
    .filter((sheet) => sheet.state !== 'hidden' && sheet.state !== 'veryHidden')
    .map((sheet) => {
      const rows: GridRow[] = [];
      sheet.eachRow((row, line) => {
        const [cells, errors]: [string[], number[]] = [[], []];
        row.eachCell((cell, column) => {
          const value = valueOf(cell);
          cells[column - 1] = textOf(value, cell.numFmt);
          if (value instanceof Object && 'error' in value) errors.push(column - 1);
        });
        rows.push({ line, errors, value: Array.from(cells, (cell = '') => cell) });
      });
      return { name: sheet.name, rows };
    });
}
