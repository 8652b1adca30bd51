import { addTo, distinct, remembered } from '../../base/collections.js';
import { compareText } from '../../base/json.js';
import { localName } from '../../base/names.js';
import type { Series } from '../../format/bundle-info.js';
import type { FactKind } from '../../format/fact.js';
import type { Keys, TaxonomyCell, TaxonomyExtract, TaxonomyTable } from '../../format/generated/types.js';
import { fixedDimensions, indicatorOfFile, openDimensions, tableOfUrl } from '../taxonomy/taxonomy-extract.js';
import type { Placement } from './filing.js';
import type { ContextShape } from './xml-contexts.js';
import { prefixOf, type XmlName } from './xml-names.js';

interface Candidate {
  cell: TaxonomyCell;
  indicator: string;
}

export interface XmlFactShape {
  concept: XmlName;
  context: ContextShape;
  unit: string | null;
  decimals: string | null;
}

export interface XmlPlacing {
  places: { placement: Placement; keys(typed: string[]): Keys }[];
  /** The templates that the fact belongs to, if none of them is declared as filed. */
  undeclared: string[];
}

function expand(qname: string, table: TaxonomyTable): string {
  return `{${table.namespaces[prefixOf(qname)] ?? ''}}${localName(qname)}`;
}

/** Finds the cells of XML facts: the same metric and fixed dimensions, and exactly the open ones besides. */
export class XmlCells {
  private readonly bySignature = new Map<string, Candidate[]>();
  private readonly openSets = new Map<string, string[]>();
  private readonly prefixes = new Map<string, string>();
  private readonly taken = new Set<string>();
  private readonly placements = new Map<string, Placement>();
  private readonly missing: { table: string; indicator: string }[];
  private readonly file: string;
  private readonly stated: Partial<Series>;

  constructor(taxonomy: TaxonomyExtract | null, file: string, stated: Partial<Series>) {
    this.file = file;
    this.stated = stated;
    this.missing = (taxonomy?.missing ?? [])
      .map(tableOfUrl)
      .map((table) => ({ table, indicator: indicatorOfFile(`${table}.csv`) }));
    for (const table of taxonomy?.tables ?? []) {
      for (const [prefix, uri] of Object.entries(table.namespaces)) this.bind(`{${uri}}`, prefix);
      for (const cell of table.cells) {
        const open = openDimensions(cell).map(([name]) => expand(name, table));
        this.openSets.set(open.sort().join(' '), open);
        const parts = Object.entries(cell.dimensions).map(
          ([name, member]) => `${expand(name, table)}=${member.startsWith('$') ? '*' : expand(member, table)}`,
        );
        const signature = [expand(cell.concept, table), ...parts.sort()].join(' ');
        addTo(this.bySignature, signature, { cell, indicator: table.filing_indicator });
      }
    }
  }

  get size(): number {
    return this.placements.size;
  }

  /** The tables that the filing declares and the taxonomy lacks. */
  lacking(indicators: ReadonlyMap<string, boolean>): string[] {
    return this.missing.filter(({ indicator }) => indicators.get(indicator)).map(({ table }) => table);
  }

  place(fact: XmlFactShape, indicators: ReadonlyMap<string, boolean>): XmlPlacing {
    const matches = this.matches(fact);
    const declared = matches.filter(({ indicator }) => indicators.get(indicator));
    // A datapoint that two templates share is filed only in those that the filing declares.
    // If the taxonomy lacks one of those, the fact may belong there, and not in a template that was never filed.
    const undeclared = declared.length > 0 || this.lacking(indicators).length > 0 ? [] : matches;
    const chosen = [...declared, ...undeclared];
    const cells = distinct(chosen.flatMap(({ cell }) => cell.cell ?? [])).sort();
    const { unit, decimals } = fact;
    const places = chosen
      .filter(({ cell }, at) => chosen.findIndex((other) => other.cell.cell === cell.cell) === at)
      .filter(({ cell }) => cell.cell !== null || cells.length === 0)
      .map(({ cell, open }) => {
        const { datapoint, concept } = cell;
        const kind = { cell: cell.cell, datapoint, concept, dimensions: fixedDimensions(cell), unit, decimals };
        return { placement: this.shared(kind, cells), keys: this.keysOf(fact.context, open) };
      });
    if (places.length === 0) {
      const kind = { cell: null, datapoint: null, concept: this.spelled(fact.concept), dimensions: {}, unit, decimals };
      places.push({ placement: this.shared(kind, []), keys: this.keysOf(fact.context, null) });
    }
    return { places, undeclared: undeclared.map(({ indicator }) => indicator) };
  }

  private matches({ concept, context }: XmlFactShape): (Candidate & { open: string[] })[] {
    return [...this.openSets.values()].flatMap((open) => {
      if (!open.every((wanted) => context.dimensions.some(({ name }) => name.expanded === wanted))) return [];
      const parts = context.dimensions.map(
        ({ name, member }) => `${name.expanded}=${open.includes(name.expanded) ? '*' : member?.expanded}`,
      );
      const found = this.bySignature.get([concept.expanded, ...parts.sort()].join(' ')) ?? [];
      return found.map((candidate) => ({ ...candidate, open }));
    });
  }

  /** One prefix for each namespace: the taxonomy's, so that XML and CSV spell a member alike, else the first filed. */
  private spelled(name: XmlName): string {
    const local = localName(name.expanded);
    const namespace = name.expanded.slice(0, name.expanded.length - local.length);
    const filed = prefixOf(name.filed);
    if (!this.prefixes.has(namespace) && !this.taken.has(filed)) this.bind(namespace, filed);
    const prefix = this.prefixes.get(namespace);
    return prefix === undefined ? name.expanded : `${prefix}${prefix && ':'}${local}`;
  }

  private bind(namespace: string, prefix: string): void {
    this.prefixes.set(namespace, prefix);
    this.taken.add(prefix);
  }

  private shared(kind: FactKind, cells: string[]): Placement {
    return remembered(this.placements, JSON.stringify([kind, cells]), () => ({ kind, cells, file: this.file }));
  }

  /** `open` is null where no cell says which dimensions are fixed. */
  private keysOf(context: ContextShape, open: string[] | null): (typed: string[]) => Keys {
    let position = 0;
    const locals = context.dimensions.map(({ name }) => localName(name.expanded));
    const parts = context.dimensions.flatMap(({ name, member }): [string, string | number][] => {
      const value = member ? this.spelled(member) : position++;
      const local = localName(name.expanded);
      const clashes = local === '__proto__' || locals.indexOf(local) !== locals.lastIndexOf(local);
      return !open || open.includes(name.expanded) ? [[clashes ? name.expanded : local, value]] : [];
    });
    const { entity = context.entity, referenceDate = context.date } = this.stated;
    if (context.entity !== entity) parts.push(['entity', context.entity]);
    if (context.date !== referenceDate) parts.push(['period', context.date]);
    parts.sort(([a], [b]) => compareText(a, b));
    return (typed) => {
      const keys: Keys = {};
      for (const [name, value] of parts) keys[name] = typeof value === 'number' ? (typed[value] ?? '') : value;
      return keys;
    };
  }
}
