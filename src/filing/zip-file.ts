import type { Readable } from 'node:stream';
import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';
import { type Limit, requireWithin } from '../model/limits.js';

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

async function* contentOf(zip: yauzl.ZipFile, entry: yauzl.Entry): AsyncIterable<Buffer> {
  const stream = await new Promise<Readable>((resolve, reject) =>
    zip.openReadStream(entry, (error, opened) => (error ? reject(error) : resolve(opened))),
  );
  let checksum = 0;
  for await (const chunk of stream) {
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  // yauzl does not compare checksums, and a damaged digit would otherwise be read as filed.
  if (checksum !== entry.crc32) throw new Error('its content does not match its checksum');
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
      zip.on('error', reject).on('end', resolve);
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
