import { distinct, groupsOf, remembered } from '../../base/collections.js';
import { compareText } from '../../base/json.js';
import type { CatalogOwner, CellAnswer, Notice } from '../../format/generated/types.js';
import { ownersText } from '../sections/definition.js';
import { cellOfSubject } from './ranked-remarks.js';

/** The heading of the points that concern the whole filing, or something whose owner the evidence does not name. */
export const NO_RECORDED_OWNER = 'No recorded owner';

/** The table in the subject of a check: `not_null on corep.mart.c0100 (amount)`. */
const CHECKED_TABLE = / on (\S+?)(?: \(.*\))?$/s;

/** Who owns what a gap or finding is about, as the catalog and the glossary name them. It guesses nobody. */
export class Owners {
  /** By the name of a table or term. Tables of one name in several namespaces have all their owners. */
  private readonly owners = new Map<string, Set<string>>();
  private readonly marts = new Map<string, Set<string>>();

  /** Takes note of the tables and the term on a figure's path. */
  notePath(path: Pick<CellAnswer, 'security_controls' | 'business_definition'>): void {
    for (const { table, owners } of path.security_controls?.tables ?? []) this.note(table, owners ?? []);
    const definition = path.business_definition;
    if (definition?.term) this.note(definition.term, definition.owners);
  }

  /** A point about a cell goes to the owner of its mart. */
  noteCell(cell: string, martTable: string): void {
    remembered(this.marts, cell, () => new Set()).add(martTable);
  }

  /** The owners of a table, a `table.column`, a term, a cell or a check's table. Null where none is recorded. */
  of(subject: string): string | null {
    const names = this.namesIn(subject).flatMap((name) => [...(this.owners.get(name) ?? [])]);
    return distinct(names).sort(compareText).join(', ') || null;
  }

  /** The points of each owner, in the order of the owners' names. Those without one come last. */
  group<Point extends Pick<Notice, 'subject'>>(points: readonly Point[]): { owner: string | null; points: Point[] }[] {
    return [...groupsOf(points, ({ subject }) => this.of(subject))]
      .map(([owner, own]) => ({ owner, points: own }))
      .sort((a, b) => Number(!a.owner) - Number(!b.owner) || compareText(a.owner ?? '', b.owner ?? ''));
  }

  private note(name: string, owners: readonly CatalogOwner[]): void {
    const known = remembered(this.owners, name, () => new Set());
    for (const owner of owners) known.add(ownersText([owner]));
  }

  private namesIn(subject: string): string[] {
    const marts = this.marts.get(cellOfSubject(subject)?.cell ?? subject);
    if (marts) return [...marts];
    const withoutColumn = subject.replace(/(?:\.|: )[^.]*$/, '');
    const candidates = [subject, withoutColumn, CHECKED_TABLE.exec(subject)?.[1] ?? subject];
    return candidates.filter((name) => this.owners.has(name)).slice(0, 1);
  }
}
