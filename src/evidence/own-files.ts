import { posix } from 'node:path';
import { CREDENTIALS, withoutCredentials } from '../base/credentials.js';
import type { InputFile, Screened } from '../base/source-file.js';
import { rewriteCells, type TableLayout } from '../base/tables/read-table.js';
import { decodeText } from '../base/text.js';

/**
 * A text file as it is, less credentials in URLs. A table, which has a `layout`, is screened cell by cell: in plain
 * text a URL runs on over the delimiter, and the cells after it would be lost.
 */
export function screenWhole(file: InputFile, layout?: TableLayout<string>): Screened {
  const extension = /^\.(\w{1,8})$/.exec(posix.extname(file.name))?.[1] ?? 'txt';
  const text = decodeText(file.bytes);
  const clean = withoutCredentials(text);
  if (clean === text) return { bytes: file.bytes, extension, removed: [] };
  const bytes = layout ? rewriteCells(file, layout, withoutCredentials) : Buffer.from(clean);
  return { bytes, extension, removed: [CREDENTIALS] };
}
