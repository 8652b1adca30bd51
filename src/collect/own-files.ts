import { posix } from 'node:path';
import { withoutCredentials } from '../model/credentials.js';
import type { InputFile, Screened } from '../model/source-file.js';
import { decodeText } from '../model/text.js';

/**
 * Screens a file that the bank writes for the bundle: a mapping, mart values or adjustments. It is kept as it is,
 * less credentials in URLs, but only if `read` accepts it, since another file named by mistake could hold anything.
 */
export function screenedBy(read: (file: InputFile & { member: string }) => unknown): (file: InputFile) => Screened {
  return (file) => {
    const text = decodeText(file.bytes);
    const clean = withoutCredentials(text);
    const bytes = clean === text ? file.bytes : Buffer.from(clean);
    read({ name: file.name, member: file.name, bytes });
    const extension = /^\.(\w{1,8})$/.exec(posix.extname(file.name))?.[1] ?? 'txt';
    return { bytes, extension, removed: clean === text ? [] : ['credentials in URLs'] };
  };
}
