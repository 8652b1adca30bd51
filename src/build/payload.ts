import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { PayloadFile } from '../bundle/write-bag.js';
import type { Documents } from '../model/generated/types.js';
import { jsonBytes } from '../model/json.js';
import { conform, type SchemaName } from '../model/schemas.js';

/** The members of a bundle's payload, in the order of the ZIP. Every document is checked against its schema. */
export class Payload {
  readonly files: PayloadFile[] = [];
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  include(member: string, file = join(this.folder, member)): void {
    this.files.push({ path: member, file });
  }

  async write(member: string, bytes: string | Uint8Array): Promise<void> {
    const file = join(this.folder, member);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, bytes);
    this.include(member, file);
  }

  /** Indented, for people to read. */
  document<Name extends SchemaName>(member: string, schema: Name, value: Documents[Name]): Promise<void> {
    return this.write(member, jsonBytes(conform(schema, value, member)));
  }

  /** On one line, for programs to read by byte range. */
  compact<Name extends SchemaName>(member: string, schema: Name, value: Documents[Name]): Promise<void> {
    return this.write(member, `${JSON.stringify(conform(schema, value, member))}\n`);
  }
}

/** `data/facts/part-0001.json` */
export function numbered(stem: string, position: number): string {
  return `${stem}-${String(position + 1).padStart(4, '0')}.json`;
}

/** The size at which a member that is read whole for one question is closed. */
export const PART_SIZE = 1_000_000;
