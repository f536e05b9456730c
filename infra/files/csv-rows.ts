import { pipeline, Readable } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';
import { InputError } from '../../schemas/errors.js';
import { LIMITS } from '../../schemas/limits.js';
import type { Located } from '../../schemas/ports.js';
import { lineTooLong, shown, textChunks } from './text.js';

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
