import yauzl from 'yauzl';
import { EvidenceError, messageOf } from '../model/errors.js';
import type { ByteRanges } from '../model/storage-ports.js';
import type { ZipEntry } from './bag-ports.js';
import { joined, type KeptTail, keepTail } from './kept-tail.js';
import { assertWithin } from './limits.js';
import { entryContent, startsLikeZip } from './zip-content.js';

const END_RECORDS = ['504b0506', '504b0606'];
const FILE_TYPE = 0o170000;
const PLAIN_TYPES = [0, 0o100000, 0o040000];

class TailReader extends yauzl.RandomAccessReader {
  readonly #tail: KeptTail;

  constructor(tail: KeptTail) {
    super();
    this.#tail = tail;
  }

  override read(target: Buffer, at: number, length: number, position: number, done: (error: Error | null) => void) {
    if (position + length > this.#tail.size) return done(new Error('it ends too early'));
    joined(this.#tail.stream(position, position + length)).then((bytes) => {
      bytes.copy(target, at);
      done(null);
    }, done);
  }
}

async function readRecords(tail: KeptTail, location: string): Promise<{ records: yauzl.Entry[]; start: number }> {
  // Names stay bytes, so that an unsafe one is reported among the other problems instead of ending the reading.
  const options = { lazyEntries: true, decodeStrings: false, validateEntrySizes: false, autoClose: false };
  const zip = await new Promise<yauzl.ZipFile>((resolve, reject) =>
    yauzl.fromRandomAccessReader(new TailReader(tail), tail.size, options, (error, opened) =>
      error ? reject(error) : resolve(opened),
    ),
  );
  const start = Number(zip.readEntryCursor);
  assertWithin('entries', zip.entryCount, location);
  assertWithin('directoryBytes', tail.size - start, location);
  await tail.keepFrom(start);
  const records: yauzl.Entry[] = [];
  await new Promise((resolve, reject) => {
    zip.on('error', reject).on('end', resolve);
    zip.on('entry', (record: yauzl.Entry) => {
      records.push(record);
      zip.readEntry();
    });
    zip.readEntry();
  });
  // Some tools read records until they run out, whatever the count says, and would unpack more than was checked.
  const end = Number(zip.readEntryCursor);
  if (!END_RECORDS.includes((await joined(tail.stream(end, end + 4))).toString('hex')))
    throw new Error('its directory does not end where it says');
  return { records, start };
}

function describe(record: yauzl.Entry): Pick<ZipEntry, 'path' | 'size' | 'irregular'> {
  const nameWith = (extra: yauzl.Entry['extraFields']) =>
    yauzl.getFileNameLowLevel(record.generalPurposeBitFlag, record.fileNameRaw, extra, false);
  const [path, plainName] = [nameWith(record.extraFields), nameWith([])];
  let irregular: string | null = null;
  if (!PLAIN_TYPES.includes((record.externalFileAttributes >>> 16) & FILE_TYPE)) irregular = 'is a link or a device';
  // The top folder may have been renamed in any script, but members are named in ASCII.
  else if (asciiOf(path) !== asciiOf(plainName)) irregular = `has a second name, ${plainName}`;
  return { path, size: record.uncompressedSize, irregular };
}

const asciiOf = (path: string) => path.replace(/[^ -~]+/g, '?');

/** The entries of a ZIP, from one read of its tail and at most one more. Reading an entry takes at most one request. */
export async function readZip(ranges: ByteRanges): Promise<ZipEntry[]> {
  const tail = await keepTail(ranges);
  assertWithin('zipBytes', tail.size, ranges.location);
  try {
    const { records, start } = await readRecords(tail, ranges.location);
    records.sort((a, b) => a.relativeOffsetOfLocalHeader - b.relativeOffsetOfLocalHeader);
    if ((records[0]?.relativeOffsetOfLocalHeader ?? 0) > 0) throw new Error('there are bytes before its first entry');
    return records.map((record, index) => {
      // An entry ends where the next begins, so entries cannot share bytes to multiply them.
      const end = Math.min(records[index + 1]?.relativeOffsetOfLocalHeader ?? start, start);
      return { ...describe(record), chunks: () => entryContent(tail, record, end) };
    });
  } catch (cause) {
    if (cause instanceof EvidenceError) throw cause;
    if (!startsLikeZip(await joined(tail.stream(0, Math.min(4, tail.size)))))
      throw new EvidenceError('BUNDLE_UNREADABLE', `${ranges.location} is not a ZIP, so not a bundle.`, { cause });
    const message = `${ranges.location} is a damaged or incomplete ZIP (${messageOf(cause)}).`;
    throw new EvidenceError('BUNDLE_ALTERED', message, { cause });
  }
}
