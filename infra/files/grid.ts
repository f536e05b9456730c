import { pipeline, Readable } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';
import type { CellValue } from 'exceljs';
import { InputError, messageOf } from '../../schemas/errors.js';
import { LIMITS } from '../../schemas/limits.js';
import type { Located } from '../../schemas/ports.js';
import { checkFile, lineTooLong, shown, textChunks } from './text.js';

const CSV = {
  relax_column_count: true,
  relax_quotes: true,
  record_delimiter: ['\r\n', '\n', '\r'],
  max_record_size: LIMITS.lineCharacters,
};
const DELIMITERS = [',', ';', '\t', '|'];

/** The rows of a CSV file, split by whichever delimiter makes one of its first rows a header. */
export async function* csvRows(
  path: string,
  encoding: string,
  isHeader: (cells: string[]) => boolean,
): AsyncGenerator<Located<string[]>> {
  let start = '';
  for await (start of textChunks(path, encoding, LIMITS.streamedFileBytes)) break;
  const findsHeader = (delimiter: string): boolean =>
    parseAll(start.slice(0, 20_000), { ...CSV, delimiter, skip_records_with_error: true }).some(isHeader);
  const parser = parse({ ...CSV, delimiter: DELIMITERS.find(findsHeader) ?? ',' });
  // The parser passes on the errors of the stream before it.
  pipeline(Readable.from(textChunks(path, encoding, LIMITS.streamedFileBytes)), parser, () => undefined);

  let line = 1;
  let row = 1;
  try {
    for await (const record of parser as AsyncIterable<string[]>) {
      const cells = record.map((cell) => cell.replace(/\r\n?/g, '\n'));
      yield { line, row: row++, value: cells };
      line += cells.reduce(
        (lines, cell) => lines + (cell.includes('\n') ? cell.split('\n').length - 1 : 0),
        1,
      );
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (error.code === 'CSV_MAX_RECORD_SIZE') throw lineTooLong(path, line);
    const why =
      error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'a quote opens here or below and never closes' : error.message;
    throw new InputError(`${shown(path)}:${line}: not valid CSV: ${why}.`);
  }
}

function cellText(value: CellValue): string {
  if (value === null || value === undefined) return '';
  // Spreadsheets show 15 digits, which hides the error of binary fractions.
  if (typeof value === 'number') return String(Number(value.toPrecision(15)));
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (typeof value === 'string') return value.replace(/\r\n?/g, '\n');
  if (value instanceof Date) return value.toISOString().replace('T00:00:00.000Z', '');
  if ('richText' in value) return cellText(value.richText.map((run) => run.text).join(''));
  if ('hyperlink' in value) return cellText(value.text);
  return 'error' in value ? value.error : cellText(value.result);
}

/** The rows of each visible sheet of a workbook. */
export async function workbookSheets(path: string): Promise<Located<string[]>[][]> {
  await checkFile(path, LIMITS.wholeFileBytes);
  const workbook = new (await import('exceljs')).default.Workbook();
  await workbook.xlsx.readFile(path).catch((error: unknown) => {
    throw new InputError(
      `${shown(path)}: not an XLSX workbook (${messageOf(error).split(' : ')[0]}). Save it as .xlsx, without a password.`,
    );
  });
  return workbook.worksheets
    .filter((sheet) => sheet.state !== 'hidden' && sheet.state !== 'veryHidden')
    .map((sheet) => {
      const rows: Located<string[]>[] = [];
      sheet.eachRow((row, line) =>
        rows.push({ line, value: Array.from((row.values as CellValue[]).slice(1), cellText) }),
      );
      return rows;
    });
}
