import { readFileSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { inChunks, indentedJson } from '../../base/json-pieces.js';
import { MIB } from '../../base/limit-table.js';
import { packageFile } from '../../base/package-files.js';
import type { PayloadFile } from '../../bundle/write-bag.js';
import type { Documents } from '../../format/generated/types.js';
import { conform, type SchemaName } from '../../format/schemas.js';
import type { CheckedSource } from '../../format/stored-answers.js';

/** The size at which a member that is read whole for one question is closed. */
export const PART_SIZE = 1_000_000;
/** The responses and the report read the first indexes and traces again, so this much of them stays in memory. */
const KEPT_CHARACTERS = 16 * MIB;
const SCHEMA_REFERENCE = /"\$ref":\s*"([\w-]+)\.schema\.json/g;

/** The members of a bundle's payload, in the order of the ZIP. Every document is checked against its schema. */
export class Payload implements CheckedSource {
  readonly files: PayloadFile[] = [];
  /** The folder. */
  readonly location: string;
  private readonly schemas = new Set<SchemaName>();
  private readonly kept = new Map<string, unknown>();
  private characters = 0;

  constructor(folder: string) {
    this.location = folder;
  }

  pathOf(member: string): string {
    return join(this.location, member);
  }

  include(member: string, file = this.pathOf(member)): void {
    this.files.push({ path: member, file });
  }

  /** For a document whose writer has checked it. */
  async write(member: string, schema: SchemaName, content: string | Uint8Array | Iterable<string>): Promise<void> {
    const file = this.pathOf(member);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, typeof content === 'string' || content instanceof Uint8Array ? content : inChunks(content));
    this.schemas.add(schema);
    this.include(member, file);
  }

  /** Indented, for people to read. */
  indented<Name extends SchemaName>(member: string, schema: Name, value: Documents[Name]): Promise<void> {
    return this.write(member, schema, indentedJson(conform(schema, value, member)));
  }

  /** On one line, for programs to read by byte range. */
  compact<Name extends SchemaName>(member: string, schema: Name, value: Documents[Name]): Promise<void> {
    const text = `${JSON.stringify(conform(schema, value, member))}\n`;
    this.characters += text.length;
    if (this.characters <= KEPT_CHARACTERS) this.kept.set(member, value);
    return this.write(member, schema, text);
  }

  async checkedDocument(member: string): Promise<unknown> {
    return this.kept.get(member) ?? JSON.parse(await readFile(this.pathOf(member), 'utf8'));
  }

  /** Adds the schemas of the documents written so far, those of `others`, and all that they refer to. */
  includeSchemas(others: SchemaName[]): void {
    const names = new Set<string>([...this.schemas, ...others]);
    const fileOf = (name: string): string => packageFile(`schemas/${name}.schema.json`);
    for (const name of names)
      for (const [, referred = name] of readFileSync(fileOf(name), 'utf8').matchAll(SCHEMA_REFERENCE))
        names.add(referred);
    for (const name of [...names].sort()) this.include(`data/schemas/${name}.schema.json`, fileOf(name));
  }
}

/** `data/facts/part-0001.json` */
export function numbered(stem: string, position: number): string {
  return `${stem}-${String(position + 1).padStart(4, '0')}.json`;
}
