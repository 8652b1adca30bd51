import { buffer } from 'node:stream/consumers';
import { crc32, deflateRawSync } from 'node:zlib';
import { fileRanges } from '../../src/bundle/file-ranges.js';
import { nodeRuntime } from '../../src/bundle/node-runtime.js';
import { readZip } from '../../src/bundle/zip-entries.js';

/** A ZIP entry, with the faults that no ZIP library would write. */
export interface RawEntry {
  name: string;
  content: Buffer | string;
  deflate?: boolean;
  /** Bytes after the end of the deflated data, counted as part of it. */
  padding?: string;
  declaredSize?: number;
  localName?: string;
  mode?: number;
  extra?: Buffer;
  /** Left out of the directory. */
  unlisted?: boolean;
}

function fields(...values: [value: number, bytes: number][]): Buffer {
  return Buffer.concat(
    values.map(([value, bytes]) => {
      const field = Buffer.alloc(bytes);
      field.writeUIntLE(value, 0, bytes);
      return field;
    }),
  );
}

export function rawZip(entries: readonly RawEntry[]): Buffer {
  const [body, directory]: [Buffer[], Buffer[]] = [[], []];
  let offset = 0;
  for (const { name, content, deflate, declaredSize, localName = name, mode = 0o100644, ...entry } of entries) {
    const [bytes, extra] = [Buffer.from(content), entry.extra ?? Buffer.alloc(0)];
    const packed = deflate ? Buffer.concat([deflateRawSync(bytes), Buffer.from(entry.padding ?? '')]) : bytes;
    const common = Buffer.concat([
      fields([20, 2], [0x800, 2], [deflate ? 8 : 0, 2], [0x210000, 4], [crc32(bytes), 4]),
      fields([packed.length, 4], [declaredSize ?? bytes.length, 4]),
    ]);
    const localLengths = fields([Buffer.byteLength(localName), 2], [0, 2]);
    const local = Buffer.concat([fields([0x04034b50, 4]), common, localLengths, Buffer.from(localName), packed]);
    const place = fields([Buffer.byteLength(name), 2], [extra.length, 2], [0, 6], [mode * 2 ** 16, 4], [offset, 4]);
    if (!entry.unlisted)
      directory.push(Buffer.concat([fields([0x02014b50, 4], [0x314, 2]), common, place, Buffer.from(name), extra]));
    body.push(local);
    offset += local.length;
  }
  const [records, count] = [Buffer.concat(directory), directory.length];
  const end = fields([0x06054b50, 4], [0, 4], [count, 2], [count, 2], [records.length, 4], [offset, 4], [0, 2]);
  return Buffer.concat([Buffer.concat(body), records, end]);
}

/** A bundle's files by member path, in the order of its ZIP. */
export async function unpacked(path: string): Promise<Record<string, Buffer>> {
  const files: Record<string, Buffer> = {};
  for (const entry of await readZip(fileRanges(path), nodeRuntime))
    files[entry.path.slice(entry.path.indexOf('/') + 1)] = await buffer(entry.chunks());
  return files;
}

/** Entries under `bag/`, leaving out the files that are set to undefined. */
export function entriesOf(files: Record<string, Buffer | string | undefined>, folder = 'bag/'): RawEntry[] {
  return Object.entries(files).flatMap(([name, content]) =>
    content === undefined ? [] : { name: folder + name, content },
  );
}
