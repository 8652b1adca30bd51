import type { Readable } from 'node:stream';
import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';
import { messageOf } from '../../base/errors.js';
import { type Limit, requireWithin } from '../../base/limits.js';

export interface ZipMember {
  name: string;
  /** As the ZIP declares it. Reading fails if the content expands beyond that. */
  size: number;
  open(): AsyncIterable<Buffer>;
}

export interface ZipFile {
  members: ZipMember[];
  close(): void;
}

// Finder adds these when it zips a folder.
const LITTER = /(^|\/)(__MACOSX\/|\.DS_Store$)/;

/** A fault of the ZIP itself, and not of the text inside it. */
export class ZipFault extends Error {
  constructor(cause: unknown) {
    const problem = messageOf(cause)
      .replace(
        /^too many bytes in the stream\. expected (\d+).*/,
        'an entry expands beyond the $1 bytes that it declares',
      )
      .replace(/^(?:invalid relative|absolute) path: (.*)/, 'the path $1 leaves its folder');
    super(`the ZIP is damaged: ${problem}`, { cause });
  }
}

async function* contentOf(zip: yauzl.ZipFile, entry: yauzl.Entry): AsyncIterable<Buffer> {
  let checksum = 0;
  try {
    const stream = await new Promise<Readable>((resolve, reject) =>
      zip.openReadStream(entry, (error, opened) => (error ? reject(error) : resolve(opened))),
    );
    for await (const chunk of stream) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
  } catch (cause) {
    throw new ZipFault(cause);
  }
  // yauzl does not compare checksums, and a damaged digit would otherwise be read as filed.
  if (checksum !== entry.crc32) throw new ZipFault('an entry does not match its checksum');
}

/** Lists a ZIP's files. A path that leaves its folder is refused. */
export async function openZip(path: string, name: string): Promise<ZipFile> {
  const zip = await new Promise<yauzl.ZipFile>((resolve, reject) =>
    yauzl.open(path, { lazyEntries: true, autoClose: false }, (error, opened) =>
      error ? reject(error) : resolve(opened),
    ),
  );
  try {
    requireWithin('zipEntries', zip.entryCount, name);
    const members: ZipMember[] = [];
    await new Promise<void>((resolve, reject) => {
      zip.on('error', (cause) => reject(new ZipFault(cause))).on('end', resolve);
      zip.on('entry', (entry: yauzl.Entry) => {
        if (!entry.fileName.endsWith('/') && !LITTER.test(entry.fileName))
          members.push({ name: entry.fileName, size: entry.uncompressedSize, open: () => contentOf(zip, entry) });
        zip.readEntry();
      });
      zip.readEntry();
    });
    return { members, close: () => zip.close() };
  } catch (error) {
    zip.close();
    throw error;
  }
}

export async function readWhole(member: ZipMember, limit: Limit): Promise<Buffer> {
  requireWithin(limit, member.size, member.name);
  const chunks: Buffer[] = [];
  for await (const chunk of member.open()) chunks.push(chunk);
  return Buffer.concat(chunks);
}
