import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { InputFile, SourceFile } from '../base/source-file.js';
import type { CollectedFile, SourceRole } from '../format/generated/types.js';
import { filesOf } from './evidence-set.js';

const PARSED = new WeakMap<Buffer, unknown>();

/** What `parse` makes of a file. It is worked out once, so each kind of file must always be given the same `parse`. */
export function parsedOnce<File extends Pick<InputFile, 'bytes'>, Parsed>(
  file: File,
  parse: (file: File) => Parsed,
): Parsed {
  if (!PARSED.has(file.bytes)) PARSED.set(file.bytes, parse(file));
  return PARSED.get(file.bytes) as Parsed;
}

/** The stored files of an evidence set, finished or still being collected. Each is read from its folder once. */
export class StoredSources {
  readonly folder: string;
  files: CollectedFile[];
  protected readonly bytes = new Map<string, Buffer>();

  constructor(folder: string, files: CollectedFile[] = []) {
    this.folder = folder;
    this.files = files;
  }

  /** Each member once, though many event files are stored as one. */
  async sources(role: SourceRole): Promise<SourceFile[]> {
    const byMember = new Map(filesOf(this, role).map((file) => [file.member, file]));
    const sources: SourceFile[] = [];
    for (const { name, member, table } of byMember.values()) {
      const bytes = this.bytes.get(member) ?? (await readFile(join(this.folder, member)));
      this.bytes.set(member, bytes);
      sources.push({ name, member, bytes, table });
    }
    return sources;
  }
}
