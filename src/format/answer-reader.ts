import { firstWhere } from '../base/collections.js';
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
import type { SchemaName } from './schemas.js';
import { PartExpander, PartFault } from './shared-parts.js';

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

/** A fact's own detail, or else the one that it shares with all facts of its kind. */
export const detailOf = ({ detail, kind }: StoredFact): FactDetail => detail ?? kind.detail;

export type Trace = Omit<StoredTrace, 'runs'> & { runs: PipelineJob[] };

const KEPT_MEMBERS = 8;

/** Reads the facts and traces of one bundle, a part at a time. It needs nothing of Node, so the report can use it. */
export abstract class AnswerReader {
  private readonly kept = new Map<string, Promise<unknown>>();

  abstract unreadable(problem: string): Error;

  protected abstract load(member: string, schema: SchemaName): Promise<unknown>;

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

  /** The document that format 1 would have stored whole. */
  protected async assembled({ document, more_parts, shared_parts }: SharedParts, member: string): Promise<unknown> {
    const more = more_parts ? (await this.document(more_parts, 'shared-parts')).shared_parts : {};
    try {
      return new PartExpander((id) => shared_parts[id] ?? more[id]).expand(document);
    } catch (error) {
      const isOurs = error instanceof PartFault || error instanceof RangeError;
      throw isOurs ? this.unreadable(`${member} cannot be put together: ${error.message}`) : error;
    }
  }
}
