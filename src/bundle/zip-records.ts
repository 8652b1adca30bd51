import { allBytes } from '../base/chunks.js';
import type { KeptTail } from './kept-tail.js';
import { requireWithin } from './limits.js';

// The offsets in this file are those of PKWARE's APPNOTE.TXT, section 4.3.
const END = { signature: 0x06054b50, bytes: 22 };
const END_64 = { signature: 0x06064b50, bytes: 56 };
const LOCATOR_64 = { signature: 0x07064b50, bytes: 20 };
const RECORD = { signature: 0x02014b50, bytes: 46 };
const LONGEST_COMMENT = 0xffff;
const ZIP64_FIELD = 1;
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
  extras: { id: number; data: Uint8Array }[];
}

function part(bytes: Uint8Array, start: number, length: number): Uint8Array {
  if (start + length > bytes.length) throw new Error('it ends too early');
  return bytes.subarray(start, start + length);
}

/** The little-endian number of `width` bytes at `start`. */
export function numberAt(bytes: Uint8Array, start: number, width: 1 | 2 | 4 | 8): number {
  return part(bytes, start, width).reduceRight((value, byte) => value * 256 + byte, 0);
}

function bytesFrom(tail: KeptTail, start: number, end: number): Promise<Uint8Array> {
  return allBytes(tail.stream(Math.min(start, tail.size), Math.min(end, tail.size)));
}

async function locateDirectory(tail: KeptTail): Promise<{ start: number; count: number }> {
  const last = await bytesFrom(
    tail,
    Math.max(tail.size - LOCATOR_64.bytes - END.bytes - LONGEST_COMMENT, 0),
    tail.size,
  );
  let at = last.length - END.bytes;
  while (at >= 0 && numberAt(last, at, 4) !== END.signature) at--;
  if (at < 0) throw new Error('its directory is missing');
  const commentLength = numberAt(last, at + 20, 2);
  if (at + END.bytes + commentLength !== last.length) throw new Error('it is cut short, or has bytes after its end');

  const locator = at - LOCATOR_64.bytes;
  if (locator < 0 || numberAt(last, locator, 4) !== LOCATOR_64.signature) {
    if (numberAt(last, at + 4, 2) !== 0) throw new Error('it spans several disks');
    return { start: numberAt(last, at + 16, 4), count: numberAt(last, at + 10, 2) };
  }
  const place = numberAt(last, locator + 8, 8);
  const end = await bytesFrom(tail, place, place + END_64.bytes);
  if (numberAt(end, 0, 4) !== END_64.signature) throw new Error('its ZIP64 record is damaged');
  if (numberAt(end, 16, 4) !== 0) throw new Error('it spans several disks');
  return { start: numberAt(end, 48, 8), count: numberAt(end, 32, 8) };
}

function extrasIn(bytes: Uint8Array): ZipRecord['extras'] {
  const extras: ZipRecord['extras'] = [];
  let at = 0;
  while (at + 4 <= bytes.length) {
    const data = part(bytes, at + 4, numberAt(bytes, at + 2, 2));
    extras.push({ id: numberAt(bytes, at, 2), data });
    at += 4 + data.length;
  }
  return extras;
}

/** The record that `bytes` start with, and how many of them it takes. */
function firstRecord(bytes: Uint8Array): { record: ZipRecord; length: number } {
  if (numberAt(bytes, 0, 4) !== RECORD.signature) throw new Error('a record of its directory is damaged');
  const flags = numberAt(bytes, 8, 2);
  if (flags & STRONG_ENCRYPTION) throw new Error('it is encrypted');
  const name = part(bytes, RECORD.bytes, numberAt(bytes, 28, 2));
  const extraBytes = part(bytes, RECORD.bytes + name.length, numberAt(bytes, 30, 2));
  const commentLength = numberAt(bytes, 32, 2);
  const extras = extrasIn(extraBytes);

  // The ZIP64 field holds only the values that overflowed, in the order in which they are asked for below.
  const zip64 = extras.find(({ id }) => id === ZIP64_FIELD)?.data;
  let overflowed = 0;
  const wideNumberAt = (start: number): number => {
    const value = numberAt(bytes, start, 4);
    return value === IN_ZIP64_FIELD && zip64 ? numberAt(zip64, 8 * overflowed++, 8) : value;
  };
  const record = {
    size: wideNumberAt(24),
    packedSize: wideNumberAt(20),
    offset: wideNumberAt(42),
    flags,
    method: numberAt(bytes, 10, 2),
    crc: numberAt(bytes, 16, 4),
    mode: numberAt(bytes, 40, 2),
    name,
    extras,
  };
  return { record, length: RECORD.bytes + name.length + extraBytes.length + commentLength };
}

/** The directory's records and where it starts. Damage is a plain error with the reason. */
export async function readRecords(tail: KeptTail, location: string): Promise<{ records: ZipRecord[]; start: number }> {
  const { start, count } = await locateDirectory(tail);
  requireWithin('entries', count, location);
  requireWithin('directoryBytes', tail.size - start, location);
  await tail.keepFrom(start);
  let rest = await bytesFrom(tail, start, tail.size);
  const records: ZipRecord[] = [];
  while (records.length < count) {
    const { record, length } = firstRecord(rest);
    records.push(record);
    rest = rest.subarray(length);
  }
  // Some tools read records until they run out, whatever the count says, and would unpack more than was checked.
  if (![END.signature, END_64.signature].includes(numberAt(rest, 0, 4)))
    throw new Error('its directory does not end where it says');
  return { records, start };
}
