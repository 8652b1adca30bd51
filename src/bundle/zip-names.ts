import type { Runtime } from './bag-ports.js';
import { numberAt, type ZipRecord } from './zip-records.js';

const UTF8_NAME = 0x800;
const UNICODE_PATH_FIELD = 0x7075;
// Code page 437, the encoding of a name that is not marked as UTF-8. TextDecoder does not know it.
const CP437_LOW = '\0☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼';
const CP437_HIGH =
  '⌂ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐' +
  '└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0';

const UTF8 = new TextDecoder('utf-8', { ignoreBOM: true });

function fromCp437(bytes: Uint8Array): string {
  let text = '';
  for (const byte of bytes) text += CP437_LOW[byte] ?? CP437_HIGH[byte - 127] ?? String.fromCharCode(byte);
  return text;
}

/** Info-ZIP's field is a version, the CRC of the name that it stands for, and that name in UTF-8. */
function unicodeName({ extras, name }: ZipRecord, runtime: Runtime): string | undefined {
  const field = extras.find(
    ({ id, data }) =>
      id === UNICODE_PATH_FIELD && data.length > 5 && data[0] === 1 && numberAt(data, 1, 4) === runtime.crc32(name, 0),
  );
  return field && UTF8.decode(field.data.subarray(5));
}

const asciiOf = (path: string) => path.replace(/[^ -~]+/g, '?');

/** An entry's path, and the other one under which some tools would unpack it, if there is one. */
export function namesOf(record: ZipRecord, runtime: Runtime): { path: string; otherPath?: string } {
  const decoded = record.flags & UTF8_NAME ? UTF8.decode(record.name) : fromCp437(record.name);
  const plainPath = decoded.replaceAll('\\', '/');
  const path = unicodeName(record, runtime)?.replaceAll('\\', '/') ?? plainPath;
  // The top folder may have been renamed in any script, but members are named in ASCII.
  return asciiOf(path) === asciiOf(plainPath) ? { path } : { path, otherPath: plainPath };
}
