import { allBytes } from '../base/chunks.js';
import { EvidenceError, messageOf } from '../base/errors.js';
import type { ByteRanges } from '../base/storage-ports.js';
import type { Runtime, ZipEntry } from './bag-ports.js';
import { keepTail } from './kept-tail.js';
import { requireWithin } from './limits.js';
import { entryContent, obstacleOf, startsLikeZip } from './zip-content.js';
import { namesOf } from './zip-names.js';
import { readRecords, type ZipRecord } from './zip-records.js';

const FILE_TYPE = 0o170000;
const PLAIN_TYPES = [0, 0o100000, 0o040000];

function describe(record: ZipRecord, runtime: Runtime): Omit<ZipEntry, 'chunks'> {
  const { path, otherPath } = namesOf(record, runtime);
  const { size, mode } = record;
  if (!PLAIN_TYPES.includes(mode & FILE_TYPE)) return { path, size, irregular: 'is a link or a device' };
  return { path, size, irregular: otherPath === undefined ? null : `has a second name, ${otherPath}` };
}

/** The entries of a ZIP, from one read of its tail and at most one more. Reading an entry takes at most one request. */
export async function readZip(ranges: ByteRanges, runtime: Runtime): Promise<ZipEntry[]> {
  const tail = await keepTail(ranges);
  requireWithin('zipBytes', tail.size, ranges.location);
  try {
    const { records, start } = await readRecords(tail, ranges.location);
    records.sort((a, b) => a.offset - b.offset);
    if ((records[0]?.offset ?? 0) > 0) throw new Error('there are bytes before its first entry');
    const obstacle = records.map(obstacleOf).find(Boolean);
    if (obstacle) {
      const remedy = 'Use the ZIP as the archive gave it, or unpack it and zip it again with deflate and no password.';
      throw new EvidenceError('BUNDLE_UNREADABLE', `${ranges.location} ${obstacle}, so it was not verified. ${remedy}`);
    }
    return records.map((record, index) => {
      // An entry ends where the next begins, so entries cannot share bytes to multiply them.
      const end = Math.min(records[index + 1]?.offset ?? start, start);
      return { ...describe(record, runtime), chunks: () => entryContent(tail, record, end, runtime) };
    });
  } catch (cause) {
    if (cause instanceof EvidenceError) throw cause;
    if (!startsLikeZip(await allBytes(tail.stream(0, Math.min(4, tail.size)))))
      throw new EvidenceError('BUNDLE_UNREADABLE', `${ranges.location} is not a ZIP, so not a bundle.`, { cause });
    const message = `${ranges.location} is a damaged or incomplete ZIP (${messageOf(cause)}).`;
    throw new EvidenceError('BUNDLE_ALTERED', message, { cause });
  }
}
