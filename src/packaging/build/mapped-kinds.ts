import { requireWithin } from '../../base/limits.js';
import type { FactSink, Placement } from '../../evidence/filing/filing.js';
import { type MappingMatch, mappingMatcher } from '../../evidence/mapping/match-mapping.js';
import type { MappingEntry } from '../../evidence/mapping/read-mapping.js';
import { addressOf } from '../../format/address.js';
import { formatCell, parseCell, templateOf } from '../../format/cell.js';
import type { FactKind } from '../../format/fact.js';
import type { CellBasis, Keys, TaxonomyExtract } from '../../format/generated/types.js';
import type { Gap } from '../../format/notices.js';
import type { FactSpool } from './fact-spool.js';

/** The facts that are alike in the filing and in the mapping. */
export interface MappedKind extends MappingMatch {
  id: number;
  address: string;
  kind: FactKind;
  basis: CellBasis;
  cells: string[];
  file: string;
  /** False for the second and later cells of one filed fact, so that it is counted once. */
  primary: boolean;
  facts: number;
  /** Whether its facts lie in open rows or sheets. */
  hasKeys?: boolean;
  /** The names of its first fact's keys. */
  keyNames?: string[];
  /** The first value that should be a number and is not. */
  malformed?: { line: number };
  /** The keys of its first fact, and whether another fact has others. */
  firstKeys?: string;
  varies?: boolean;
  /** Set where a narrower entry that fits nothing may have been meant for these facts. */
  stray?: Gap;
}

/** One datapoint shown in two tables is one figure. */
export const figureOf = ({ kind, address }: MappedKind): string => kind.datapoint ?? address;

const NUMBER = /^\s*[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?\s*$/;

/** Maps each fact as it is read, and passes it on to be sorted. */
export class MappingSink implements FactSink {
  kinds: MappedKind[] = [];
  private readonly known = new Map<Placement, { match(keys: Keys): MappingMatch; kinds: Map<unknown, MappedKind> }>();
  private readonly matcher: ReturnType<typeof mappingMatcher>;
  private readonly spool: FactSpool;
  private readonly verifiedTables: Set<string>;

  constructor(entries: readonly MappingEntry[], spool: FactSpool, taxonomy: TaxonomyExtract | null) {
    this.matcher = mappingMatcher(entries);
    this.spool = spool;
    const tables = (taxonomy?.tables ?? []).flatMap(({ cells }) => parseCell(cells[0]?.cell ?? '')?.table ?? []);
    this.verifiedTables = new Set([...tables, ...tables.map(templateOf)]);
  }

  add(placement: Placement, keys: Keys, value: string | null, line: number): void {
    let known = this.known.get(placement);
    if (!known) {
      known = { match: this.matcher(placement.kind, (table) => this.mayLieIn(placement, table)), kinds: new Map() };
      this.known.set(placement, known);
    }
    const match = known.match(keys);
    const outcome = match.entry ?? match.conflict?.message;
    let mapped = known.kinds.get(outcome);
    if (!mapped) {
      mapped = this.create(placement, match);
      mapped.keyNames = Object.keys(keys);
      mapped.hasKeys = mapped.keyNames.length > 0;
      known.kinds.set(outcome, mapped);
    }
    mapped.facts++;
    if (mapped.kind.unit !== null && value !== null && !NUMBER.test(value)) mapped.malformed ??= { line };
    if (mapped.entry && mapped.basis !== 'taxonomy' && !mapped.varies) {
      mapped.firstKeys ??= JSON.stringify(keys);
      mapped.varies = mapped.firstKeys !== JSON.stringify(keys);
    }
    this.spool.add(mapped.address, keys, line, mapped.id, value);
  }

  restart(): void {
    this.kinds = [];
    this.known.clear();
    this.spool.clear();
  }

  /** A CSV file's name says its table. In a table that the taxonomy has, only the taxonomy places facts. */
  private mayLieIn({ file }: Placement, table: string): boolean {
    const own = parseCell(/([^/]*)\.csv$/i.exec(file)?.[1] ?? '')?.table;
    return !this.verifiedTables.has(table) && (!own || table === own || table === templateOf(own));
  }

  private create({ kind: filed, cells, file }: Placement, match: MappingMatch): MappedKind {
    const { entry } = match;
    const declared = !filed.cell && entry?.cell && !entry.isPattern ? formatCell(entry.cell) : null;
    const kind = declared ? { ...filed, cell: declared } : filed;
    const mapped: MappedKind = {
      entry,
      conflict: match.conflict,
      id: this.kinds.length,
      address: addressOf(kind),
      kind,
      basis: declared ? 'declared' : filed.cell ? 'taxonomy' : null,
      cells: declared ? [declared] : cells,
      file,
      primary: cells.length < 2 || cells[0] === filed.cell,
      facts: 0,
    };
    requireWithin('factKinds', this.kinds.push(mapped), file);
    return mapped;
  }
}
