import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';

/** Adds one entry. Await each before adding the next, which keeps order and bounds memory. */
export type AddEntry = (path: string, content: Buffer | AsyncIterable<Uint8Array>, store?: boolean) => Promise<void>;

// With a fixed date and mode, equal content gives an equal ZIP.
const ENTRY = { date: new Date('2000-01-01T00:00:00Z'), mode: 0o644 };
// Of zlib's fast levels, this one compresses best.
const ZLIB = { level: 3, chunkSize: 256 * 1024 };

/** Writes a new ZIP file. It rejects if a source or the disk fails, where archiver alone would hang or cut short. */
export async function writeZip(file: string, fill: (add: AddEntry) => Promise<void>): Promise<void> {
  const { ZipArchive } = await import('archiver');
  const archive = new ZipArchive({ zlib: ZLIB });
  const output = createWriteStream(file, { flags: 'wx', highWaterMark: 1 << 20 });
  const written = pipeline(archive, output);
  let failEntry: (error: unknown) => void = () => {};
  let failure: unknown;
  written.catch((error: unknown) => {
    failure = error;
    failEntry(error);
  });

  const add: AddEntry = async (name, content, store = false) => {
    if (failure) throw failure;
    const source = Buffer.isBuffer(content) ? content : Readable.from(content, { objectMode: false });
    try {
      await new Promise((resolve, reject) => {
        failEntry = reject;
        if (source instanceof Readable) finished(source).catch(reject);
        archive.once('entry', resolve).append(source, { ...ENTRY, name, store });
      });
    } finally {
      if (source instanceof Readable) source.destroy();
    }
  };

  try {
    await fill(add);
    await Promise.all([archive.finalize(), written]);
  } catch (error) {
    archive.destroy();
    // The caller removes the file next, so it must be closed first.
    await Promise.allSettled([written]);
    throw error;
  }
}
