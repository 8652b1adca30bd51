import { assertWithin } from '../bundle/limits.js';
import { EvidenceError } from '../model/errors.js';

const END = 0x06054b50;
const END_64 = 0x06064b50;
const LOCATOR_64 = 0x07064b50;
const RECORD = 0x02014b50;
const IN_ZIP64_FIELD = 0xffffffff;
const STRONG_ENCRYPTION = 0x40;

/** What a ZIP's directory says of one entry. */
export interface ZipRecord {
  flags: number;
  method: number;
  crc: number;
  size: number;
  packedSize: number;
  offset: number;
  mode: number;
  name: Uint8Array;
  extras: { id: number; data: DataView }[];
}

export const bytesIn = (view: DataView): Uint8Array => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

/** Bytes of the file. A file that cannot be read says nothing about the bundle, so that is an error of its own. */
export async function readRange(file: File, start: number, end: number): Promise<DataView<ArrayBuffer>> {
  try {
    return new DataView(await file.slice(start, end).arrayBuffer());
  } catch (cause) {
    throw new EvidenceError('STORAGE_UNAVAILABLE', `${file.name} could not be read. Choose it again.`, { cause });
  }
}

function part(view: DataView, start: number, length: number): DataView {
  if (start + length > view.byteLength) throw new Error('it ends too early');
  return new DataView(view.buffer, view.byteOffset + start, length);
}

const long = (view: DataView, at: number): number => Number(part(view, at, 8).getBigUint64(0, true));

async function locateDirectory(file: File): Promise<{ start: number; count: number }> {
  const tail = await readRange(file, Math.max(file.size - (20 + 22 + 0xffff), 0), file.size);
  let at = tail.byteLength - 22;
  while (at >= 0 && tail.getUint32(at, true) !== END) at--;
  if (at < 0) throw new Error('its directory is missing');
  if (tail.getUint16(at + 20, true) !== tail.byteLength - at - 22) throw new Error('there are bytes after its end');
  if (at < 20 || tail.getUint32(at - 20, true) !== LOCATOR_64) {
    if (tail.getUint16(at + 4, true) !== 0) throw new Error('it spans several disks');
    return { start: tail.getUint32(at + 16, true), count: tail.getUint16(at + 10, true) };
  }
  const place = Math.min(long(tail, at - 12), file.size);
  const end = part(await readRange(file, place, place + 56), 0, 56);
  if (end.getUint32(0, true) !== END_64 || end.getUint32(16, true) !== 0)
    throw new Error('its ZIP64 record is damaged');
  return { start: long(end, 48), count: long(end, 32) };
}

function extrasIn(view: DataView): ZipRecord['extras'] {
  const extras: ZipRecord['extras'] = [];
  for (let at = 0; at + 4 <= view.byteLength; ) {
    const data = part(view, at + 4, view.getUint16(at + 2, true));
    extras.push({ id: view.getUint16(at, true), data });
    at += 4 + data.byteLength;
  }
  return extras;
}

function recordAt(directory: DataView, at: number): { record: ZipRecord; next: number } {
  const head = part(directory, at, 46);
  const short = (offset: number) => head.getUint16(offset, true);
  if (head.getUint32(0, true) !== RECORD) throw new Error('a record of its directory is damaged');
  if (short(8) & STRONG_ENCRYPTION) throw new Error('it is encrypted');
  const rest = part(directory, at + 46, short(28) + short(30) + short(32));
  const extras = extrasIn(part(rest, short(28), short(30)));
  const zip64 = extras.find(({ id }) => id === 1)?.data;
  let taken = 0;
  // The ZIP64 field holds only the values that overflowed, in the order in which they are asked for below.
  const wide = (offset: number): number => {
    const value = head.getUint32(offset, true);
    return value === IN_ZIP64_FIELD && zip64 ? long(zip64, 8 * taken++) : value;
  };
  const places = { size: wide(24), packedSize: wide(20), offset: wide(42) };
  const packing = { flags: short(8), method: short(10), crc: head.getUint32(16, true) };
  const record = { ...places, ...packing, mode: short(40), name: bytesIn(part(rest, 0, short(28))), extras };
  return { record, next: at + 46 + rest.byteLength };
}

/** The directory's records and where it starts. Damage is a plain error with the reason. */
export async function readRecords(file: File): Promise<{ records: ZipRecord[]; start: number }> {
  const { start, count } = await locateDirectory(file);
  assertWithin('entries', count, file.name);
  assertWithin('directoryBytes', file.size - start, file.name);
  const directory = await readRange(file, Math.min(start, file.size), file.size);
  const records: ZipRecord[] = [];
  let at = 0;
  while (records.length < count) {
    const { record, next } = recordAt(directory, at);
    records.push(record);
    at = next;
  }
  if (![END, END_64].includes(part(directory, at, 4).getUint32(0, true)))
    throw new Error('its directory does not end where it says');
  return { records, start };
}
