import { JSONParser } from '@streamparser/json';
import { InputError, messageOf } from '../../schemas/errors.js';
import { LIMITS } from '../../schemas/limits.js';
import type { Located } from '../../schemas/ports.js';
import { lineTooLong, shown, textChunks, textLines } from './text.js';

export async function* jsonLines(path: string, encoding: string): AsyncGenerator<Located<unknown>> {
  for await (const { line, value: text } of textLines(path, encoding)) {
    if (text.trim() === '') continue;
    let value: unknown;
    try {
      value = JSON.parse(text.trim());
    } catch (error) {
      throw new InputError(
        `${shown(path)}:${line}: not valid JSON (${messageOf(error)}). Each line must hold one whole JSON object.`,
      );
    }
    yield { line, value };
  }
}

/** Streams the entries of a JSON array, each with the line on which it ends. */
export async function* jsonArray(path: string, encoding: string): AsyncGenerator<Located<unknown>> {
  const parser = new JSONParser({ paths: ['$.*'], keepStack: false });
  const entries: Located<unknown>[] = [];
  let line = 1;
  let sinceEntry = 0;
  let begun = false;
  parser.onValue = ({ value }) => {
    entries.push({ line, value });
    sinceEntry = 0;
  };
  const invalid = (why: string): InputError =>
    new InputError(
      `${shown(path)}:${line}: not a valid JSON array (${why}). For one object a line, name the file .jsonl.`,
    );

  for await (const chunk of textChunks(path, encoding, LIMITS.streamedFileBytes)) {
    for (const piece of chunk.split(/(?<=\n)/)) {
      if (!begun && /^\s*[^\s[]/.test(piece)) throw invalid('it does not start with "["');
      begun ||= piece.trim() !== '';
      try {
        if (!parser.isEnded || piece.trim() !== '') parser.write(piece);
      } catch (error) {
        throw invalid(messageOf(error));
      }
      if (piece.endsWith('\n')) line++;
    }
    sinceEntry += chunk.length;
    if (sinceEntry > LIMITS.lineCharacters) throw lineTooLong(path, line);
    yield* entries.splice(0);
  }
  if (!parser.isEnded) throw invalid(begun ? 'the file ends before the array does' : 'the file is empty');
}
