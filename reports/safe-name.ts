import { sha256 } from '../schemas/hash.js';

const MOST_BYTES = 180;

/** One file or folder name that stays where it is put, on every system. Names that differ stay different. */
export function safeName(name: string): string {
  let safe = name.replace(/[\\/:*?"<>|\p{Cc}]/gu, '_').replace(/^[. ]+|[. ]+$/g, '_');
  if (safe === name && safe !== '' && Buffer.byteLength(safe) <= MOST_BYTES) return name;
  const extension = /\.\w{1,8}$/.exec(safe)?.[0] ?? '';
  safe = safe.slice(0, safe.length - extension.length);
  while (Buffer.byteLength(safe) > MOST_BYTES) safe = [...safe].slice(0, -1).join('');
  return `${safe}-${sha256(name).slice(0, 6)}${extension}`;
}
