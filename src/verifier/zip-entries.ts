import type { ZipEntry } from '../bundle/bag-ports.js';
import { assertWithin } from '../bundle/limits.js';
import { EvidenceError, messageOf } from '../model/errors.js';
import { crc32 } from './crc32.js';
import { entryContent, startsLikeZip } from './zip-content.js';
import { bytesIn, readRange, readRecords, type ZipRecord } from './zip-records.js';

const UTF8_NAME = 0x800;
const UNICODE_PATH = 0x7075;
const FILE_TYPE = 0o170000;
const PLAIN_TYPES = [0, 0o100000, 0o040000];
// Code page 437, the encoding of a name that is not marked as UTF-8. Browsers have no decoder for it.
const CP437_LOW = '\0☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼';
const CP437_HIGH =
  '⌂ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐' +
  '└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0';

const utf8 = (bytes: Uint8Array) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
const cp437 = (bytes: Uint8Array) =>
  Array.from(bytes, (byte) => CP437_LOW[byte] ?? CP437_HIGH[byte - 127] ?? String.fromCharCode(byte)).join('');
const asciiOf = (path: string) => path.replace(/[^ -~]+/g, '?');

function describe({ flags, name, extras, mode, size }: ZipRecord): Omit<ZipEntry, 'chunks'> {
  const plainName = (flags & UTF8_NAME ? utf8(name) : cp437(name)).replaceAll('\\', '/');
  const second = extras.find(
    ({ id, data }) =>
      id === UNICODE_PATH && data.byteLength > 5 && data.getUint8(0) === 1 && data.getUint32(1, true) === crc32(name),
  );
  const path = second ? utf8(bytesIn(second.data).subarray(5)).replaceAll('\\', '/') : plainName;
  if (!PLAIN_TYPES.includes(mode & FILE_TYPE)) return { path, size, irregular: 'is a link or a device' };
  return { path, size, irregular: asciiOf(path) === asciiOf(plainName) ? null : `has a second name, ${plainName}` };
}

/** The browser's counterpart of `readZip` in src/bundle. A test holds the two to the same verdicts. */
export async function zipEntries(file: File): Promise<ZipEntry[]> {
  assertWithin('zipBytes', file.size, file.name);
  try {
    const { records, start } = await readRecords(file);
    records.sort((a, b) => a.offset - b.offset);
    if ((records[0]?.offset ?? 0) > 0) throw new Error('there are bytes before its first entry');
    return records.map((record, at) => {
      const end = Math.min(records[at + 1]?.offset ?? start, start);
      return { ...describe(record), chunks: () => entryContent(file, record, end) };
    });
  } catch (cause) {
    if (cause instanceof EvidenceError) throw cause;
    if (!startsLikeZip(await readRange(file, 0, 4)))
      throw new EvidenceError('BUNDLE_UNREADABLE', `${file.name} is not a ZIP, so not a bundle.`, { cause });
    const message = `${file.name} is a damaged or incomplete ZIP (${messageOf(cause)}).`;
    throw new EvidenceError('BUNDLE_ALTERED', message, { cause });
  }
}
