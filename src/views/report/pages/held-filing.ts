import { distinct, groupsOf, remembered } from '../../../base/collections.js';
import { AnswerReader, type StoredFact } from '../../../format/answer-reader.js';
import { cellKey, parseCell } from '../../../format/cell.js';
import type { SharedParts, StoredNames, StoredTrace } from '../../../format/generated/types.js';
import { MEMBERS } from '../../../format/members.js';
import type { SchemaName } from '../../../format/schemas.js';
import { TemplateNames } from '../../../format/template-names.js';
import { Search } from '../../../questions/search/search.js';
import type { FiledTable } from '../../excerpt/filed-tables.js';
import { tableOf } from '../../grid/tables.js';

/** The one embedded document that is no member of the bundle. */
export const CONTENTS = 'contents';

export interface Contents {
  tables: FiledTable[];
  names: StoredNames | undefined;
}

/** A member as the report carries it: gzipped, in Base64. */
export type PackedMembers = (member: string) => string | null | undefined;

async function unpacked(packed: PackedMembers, member: string): Promise<unknown> {
  const text = packed(member);
  if (!text) throw new Error(`The report does not hold ${member}.`);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
}

/** The answers that the report carries, read as those of a bundle are. Each member is unpacked when it is needed. */
export class HeldFiling extends AnswerReader {
  readonly tables: FiledTable[];
  readonly names: TemplateNames;
  private readonly packed: PackedMembers;
  private readonly parts = new Map<string, Promise<StoredFact[]>>();
  private readonly packs = new Map<string, Promise<StoredTrace[]>>();
  private finder: Promise<Search> | undefined;

  static async open(packed: PackedMembers): Promise<HeldFiling> {
    return new HeldFiling(packed, (await unpacked(packed, CONTENTS)) as Contents);
  }

  private constructor(packed: PackedMembers, { tables, names }: Contents) {
    super();
    this.packed = packed;
    this.tables = tables;
    this.names = new TemplateNames(names);
  }

  /** How many facts the filing has that the report leaves out. */
  get leftOut(): number {
    return this.tables.reduce((sum, { facts, shown }) => sum + facts - shown, 0);
  }

  search(): Promise<Search> {
    this.finder ??= this.document(MEMBERS.cells, 'cell-directory').then((directory) => new Search(directory));
    return this.finder;
  }

  allFacts(): Promise<StoredFact[]> {
    return this.factsOfParts(distinct(this.tables.flatMap(({ parts }) => parts)).sort());
  }

  async factsOfTable({ table, parts }: FiledTable): Promise<StoredFact[]> {
    const byKind = groupsOf(await this.factsOfParts(parts), ({ kind }) => kind);
    return [...byKind].flatMap(([kind, facts]) => (tableOf(kind) === table ? facts : []));
  }

  /** The facts of a cell, a datapoint or a concept. */
  async factsNamed(name: string): Promise<StoredFact[]> {
    const cell = parseCell(name);
    const addresses = [...(cell ? [cellKey(cell)] : []), `datapoint ${name}`, `concept ${name}`];
    const { parts } = await this.document(MEMBERS.index, 'fact-index');
    const holding = parts.filter(({ first, last }) =>
      addresses.some((one) => first.address <= one && one <= last.address),
    );
    const facts = await this.factsOfParts(holding.map(({ member }) => member));
    return facts.filter(({ kind }) => addresses.includes(kind.address));
  }

  /** Reads the traces of some facts, and gives a way to look each up. */
  async tracesOf(facts: readonly StoredFact[]): Promise<(fact: StoredFact) => StoredTrace | undefined> {
    const byId = new Map<number, StoredTrace>();
    for (const member of distinct(facts.map(({ kind }) => kind.trace.member))) {
      const traces = remembered(this.packs, member, async () => (await this.document(member, 'trace-pack')).traces);
      for (const trace of await traces) byId.set(trace.id, trace);
    }
    return ({ kind }) => byId.get(kind.trace.id);
  }

  unreadable(problem: string): Error {
    return new Error(`The report is damaged: ${problem}.`);
  }

  protected async load(member: string, schema: SchemaName): Promise<unknown> {
    const stored = (await unpacked(this.packed, member)) as object;
    return schema !== 'shared-parts' && 'shared_parts' in stored
      ? this.assembled(stored as SharedParts, member)
      : stored;
  }

  private async factsOfParts(members: readonly string[]): Promise<StoredFact[]> {
    const parts = members.map((member) => remembered(this.parts, member, () => this.factsOfPart(member)));
    return (await Promise.all(parts)).flat();
  }
}
