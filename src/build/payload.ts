import { readFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { PayloadFile } from '../bundle/write-bag.js';
import type { Documents } from '../model/generated/types.js';
import { jsonBytes } from '../model/json.js';
import { packageFile } from '../model/package-files.js';
import { conform, type SchemaName } from '../model/schemas.js';

/** The members of a bundle's payload, in the order of the ZIP. Every document is checked against its schema. */
export class Payload {
  readonly files: PayloadFile[] = [];
  readonly folder: string;
  private readonly schemas = new Set<SchemaName>();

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

  /** Adds the schemas of the documents written so far, those of `others`, and all that they refer to. */
  includeSchemas(others: SchemaName[]): void {
    const names = new Set<string>([...this.schemas, ...others]);
    const fileOf = (name: string): string => packageFile(`schemas/${name}.schema.json`);
    for (const name of names)
      for (const [, referred = name] of readFileSync(fileOf(name), 'utf8').matchAll(
        /"\$ref":\s*"([\w-]+)\.schema\.json/g,
      ))
        names.add(referred);
    for (const name of [...names].sort()) this.include(`data/schemas/${name}.schema.json`, fileOf(name));
  }

  /** Indented, for people to read. */
  document<Name extends SchemaName>(member: string, schema: Name, value: Documents[Name]): Promise<void> {
    this.schemas.add(schema);
    return this.write(member, jsonBytes(conform(schema, value, member)));
  }

  /** On one line, for programs to read by byte range. */
  compact<Name extends SchemaName>(member: string, schema: Name, value: Documents[Name]): Promise<void> {
    this.schemas.add(schema);
    return this.write(member, `${JSON.stringify(conform(schema, value, member))}\n`);
  }
}

/** `data/facts/part-0001.json` */
export function numbered(stem: string, position: number): string {
  return `${stem}-${String(position + 1).padStart(4, '0')}.json`;
}

/** The size at which a member that is read whole for one question is closed. */
export const PART_SIZE = 1_000_000;
