import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

/**
 * The encoding of a file as editors, shells and spreadsheets save it. Only `windows-1252` is an assumption.
 * No statistical detector decides this: chardet and jschardet both misread files that this rule reads right.
 */
export function encodingOf(bytes: Buffer): 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252' {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be';
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

/** A file's text, without its byte order mark. */
export function decodeText(bytes: Buffer): string {
  return iconv.decode(bytes, encodingOf(bytes));
}
