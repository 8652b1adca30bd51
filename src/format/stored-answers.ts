import { firstWhere } from '../base/collections.js';
import { EvidenceError } from '../base/errors.js';
import { isObject } from '../base/json.js';
import type {
  Documents,
  FactDetail,
  FactPartRange,
  Keys,
  PipelineJob,
  SharedParts,
  StoredKind,
  StoredTrace,
  TraceReference,
} from './generated/types.js';
import { MEMBERS } from './members.js';
import { conformStored, type SchemaName, storedJson } from './schemas.js';
import { PartExpander, PartFault, withoutRepeats } from './shared-parts.js';

/** A bundle's members. */
export interface MemberSource {
  location: string;
  read(member: string): Promise<Buffer>;
}

/** A payload that is being built. Its documents were checked as they were written. */
export interface CheckedSource {
  location: string;
  checkedDocument(member: string): Promise<unknown>;
}

export interface StoredFact {
  kind: StoredKind;
  keys: Keys;
  value: string | null;
  line: number;
  /** Null where the fact has no detail beyond that of its kind. */
  detail: FactDetail | null;
  /** The part that holds it. */
  member: string;
}

export type Trace = Omit<StoredTrace, 'runs'> & { runs: PipelineJob[] };

const KEPT_MEMBERS = 8;

/** Reads the facts and traces of one bundle, a part at a time. */
export class StoredAnswers {
  private readonly kept = new Map<string, Promise<unknown>>();
  private readonly source: MemberSource | CheckedSource;

  constructor(source: MemberSource | CheckedSource) {
    this.source = source;
  }

  /** A member as its schema's type. The last few are kept, since neighbouring questions share them. */
  document<Name extends SchemaName>(member: string, schema: Name): Promise<Documents[Name]> {
    const document = this.kept.get(member) ?? this.load(member, schema);
    this.kept.delete(member);
    this.kept.set(member, document);
    for (const oldest of this.kept.keys()) if (this.kept.size > KEPT_MEMBERS) this.kept.delete(oldest);
    return document as Promise<Documents[Name]>;
  }

  /** What the facts of one mart column share. */
  async trace({ member, id }: TraceReference): Promise<Trace> {
    const { runs, traces } = await this.document(member, 'trace-pack');
    const trace = traces.find((one) => one.id === id);
    if (!trace) throw this.unreadable(`${member} lacks the trace ${id}`);
    return { ...trace, runs: trace.runs.flatMap((position) => runs[position] ?? []) };
  }

  /** Every row in the order of address and keys. A fact that falls in several cells has one for each. */
  facts(): AsyncIterable<StoredFact> {
    return this.factsIn(() => true);
  }

  /** The facts of one address. With `keys`, as JSON, only the part that would hold those is read. */
  factsAt(address: string, keys?: string): AsyncIterable<StoredFact> {
    const holds = ({ first, last }: FactPartRange): boolean =>
      (first.address < address || (first.address === address && (keys === undefined || first.keys <= keys))) &&
      (address < last.address || (address === last.address && (keys === undefined || keys <= last.keys)));
    return this.factsIn(holds, address);
  }

  /** The facts of one part, or only those of one address in it. */
  async factsOfPart(member: string, address?: string): Promise<StoredFact[]> {
    const { kinds, facts } = await this.document(member, 'fact-part');
    const kindAt = (position: number): StoredKind => {
      const kind = kinds[facts[position]?.[1] ?? -1];
      if (!kind) throw this.unreadable(`${member} has a fact of no kind`);
      return kind;
    };
    // The rows are in order of their address.
    const start = address === undefined ? 0 : firstWhere(facts.length, (at) => kindAt(at).address >= address);
    const end = address === undefined ? facts.length : firstWhere(facts.length, (at) => kindAt(at).address > address);
    return facts
      .slice(start, end)
      .map(([keys, , value, line, detail], at) => ({ kind: kindAt(start + at), keys, value, line, detail, member }));
  }

  private async *factsIn(wanted: (part: FactPartRange) => boolean, address?: string): AsyncIterable<StoredFact> {
    for (const { member } of (await this.document(MEMBERS.index, 'fact-index')).parts.filter(wanted))
      for (const fact of await this.factsOfPart(member, address)) yield fact;
  }

  unreadable(problem: string): EvidenceError {
    return new EvidenceError('BUNDLE_UNREADABLE', `${this.source.location}: ${problem}. Run verify on it.`);
  }

  private async load(member: string, schema: SchemaName): Promise<unknown> {
    const subject = `${member} in ${this.source.location}`;
    const isChecked = 'checkedDocument' in this.source;
    const stored = isChecked
      ? await this.source.checkedDocument(member)
      : storedJson(await this.source.read(member), subject, 'BUNDLE_UNREADABLE');
    const isInParts = schema !== 'shared-parts' && isObject(stored) && 'shared_parts' in stored;
    if (!isInParts) return isChecked ? stored : conformStored(schema, stored, subject, 'BUNDLE_UNREADABLE');
    const document = await this.assembled(conformStored('shared-parts', stored, subject, 'BUNDLE_UNREADABLE'), member);
    if (!isChecked) conformStored(schema, withoutRepeats(document), subject, 'BUNDLE_UNREADABLE');
    return document;
  }

  /** The document that format 1 would have stored whole. */
  private async assembled({ document, more_parts, shared_parts }: SharedParts, member: string): Promise<unknown> {
    const more = more_parts ? (await this.document(more_parts, 'shared-parts')).shared_parts : {};
    try {
      return new PartExpander((id) => shared_parts[id] ?? more[id]).expand(document);
    } catch (error) {
      const isOurs = error instanceof PartFault || error instanceof RangeError;
      throw isOurs ? this.unreadable(`${member} cannot be put together: ${error.message}`) : error;
    }
  }
}
