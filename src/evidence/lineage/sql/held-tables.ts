import { asObjects } from '../../../base/json.js';
import { type Contents, changedContents, emptiedContents, storedContents } from './contents.js';
import { definedColumns, dropsColumn } from './definitions.js';
import type { Dialect } from './dialects.js';
import { notUnderstood } from './problems.js';
import type { SqlRelation } from './statement.js';
import type { SyntaxNode } from './syntax-tree.js';
import { opaqueTable, restOf, withFixedRows } from './tables.js';

/** In these, a temporary table lies in no schema that a lasting table can have. */
const TEMPORARY_APART = ['postgresql', 'redshift', 'spark', 'databricks', 'bigquery'];

function mayBeSame(a: SqlRelation, b: SqlRelation): boolean {
  const shared = Math.min(a.parts.length, b.parts.length);
  const ending = ({ parts }: SqlRelation) => parts.slice(-shared).join('.').toLowerCase();
  return a.parts.length !== b.parts.length && ending(a) === ending(b);
}

/** What each table that a script has touched holds at one point of it. */
export class HeldTables {
  private readonly held = new Map<SqlRelation, Contents>();
  /** The DROP statements still to come for each table. */
  private readonly drops = new Map<SqlRelation, number>();
  private readonly renamed = new Set<SqlRelation>();
  /** What each lasting table held when a temporary table or a variable first took values from it. */
  private readonly copied = new Map<SqlRelation, Contents | undefined>();
  private readonly dialect: Dialect;

  constructor(dropped: readonly SqlRelation[], dialect: Dialect) {
    this.dialect = dialect;
    for (const table of dropped) this.drops.set(table, (this.drops.get(table) ?? 0) + 1);
  }

  get(table: SqlRelation): Contents | undefined {
    return this.held.get(table);
  }

  set(table: SqlRelation, contents: Contents): void {
    this.held.set(table, contents);
    this.renamed.delete(table);
  }

  contentsOf(table: SqlRelation): Contents {
    return this.held.get(table) ?? storedContents(table);
  }

  /** SQL Server marks a temporary table with `#`. Trino and Oracle scripts drop their working tables instead. */
  isTemporary(table: SqlRelation): boolean {
    return Boolean(table.parts.at(-1)?.startsWith('#') || this.drops.get(table));
  }

  /** A table of the script that a name with more or fewer parts may also mean. */
  otherSpelling(table: SqlRelation): SqlRelation | undefined {
    const isApart = (other: SqlRelation) =>
      this.held.get(other)?.hidesTable && other.parts.length === 1 && TEMPORARY_APART.includes(this.dialect.grammar);
    if (isApart(table)) return undefined;
    return [...this.held.keys()].find((other) => mayBeSame(table, other) && !isApart(other));
  }

  noteCopy(tables: readonly SqlRelation[]): void {
    for (const table of tables) if (!this.copied.has(table)) this.copied.set(table, this.held.get(table));
  }

  /** A statement may write back a copy of its own target's rows from before the script. */
  changedSinceCopied(table: SqlRelation, target: SqlRelation | null): boolean {
    const [then, now] = [this.copied.get(table), this.held.get(table)];
    return this.copied.has(table) && then !== now && !now?.hidesTable && (table !== target || then !== undefined);
  }

  /** The lasting tables that are left without rows. */
  emptied(): SqlRelation[] {
    return [...this.held].flatMap(([table, { build, temporary }]) => (build || temporary ? [] : table));
  }

  /** Whether the script has put rows into a lasting table that still has this name. */
  isFilled(table: SqlRelation): boolean {
    const contents = this.held.get(table);
    return Boolean(contents?.build) && !contents?.hidesTable && !this.renamed.has(table);
  }

  anyFilled(): boolean {
    return [...this.held.values()].some(({ build }) => build);
  }

  empty(table: SqlRelation): void {
    const before = this.contentsOf(table);
    this.set(table, { ...emptiedContents(table, before, this.dialect), hidesTable: before.hidesTable });
  }

  drop(table: SqlRelation): void {
    this.drops.set(table, (this.drops.get(table) ?? 0) - 1);
    // A temporary table may have hidden a real one, which is still there.
    if (this.held.get(table)?.temporary) this.held.delete(table);
    else this.set(table, emptiedContents(table, storedContents(table), this.dialect));
  }

  /** Notes that no table has this name any more. */
  renameAway(table: SqlRelation): void {
    this.renamed.add(table);
  }

  create(table: SqlRelation, node: SyntaxNode): void {
    const { temporary, if_not_exists: unlessPresent } = node.body;
    const mayExist = temporary ? this.held.has(table) : this.contentsOf(table).build && !this.renamed.has(table);
    if (unlessPresent && mayExist) return;
    const columns = definedColumns(node, this.dialect);
    // LIKE brings columns that the statement does not list.
    const isListed = columns.length > 0 && !asObjects(node.body.constraints).some((constraint) => constraint.Like);
    const { blank } = emptiedContents(table, storedContents(table), this.dialect);
    const contents = {
      reads: [],
      temporary: Boolean(temporary) || this.isTemporary(table),
      hidesTable: Boolean(temporary),
    };
    this.set(table, { ...contents, blank: isListed ? () => columns : blank });
  }

  alter(table: SqlRelation, node: SyntaxNode): void {
    const before = this.held.get(table);
    const columns = definedColumns(node, this.dialect);
    if (!before) return;
    const { blank } = before;
    if (dropsColumn(node)) {
      const problem = notUnderstood(`${table.parts.join('.')} after a column was dropped`);
      this.set(table, { ...before, blank: () => [restOf(problem)], build: () => opaqueTable(problem) });
    } else if (blank) this.set(table, { ...before, blank: (resolution) => [...blank(resolution), ...columns] });
    else {
      const change = { ...before, build: () => withFixedRows(columns) };
      this.set(table, changedContents(before, change, 'changes every row', this.dialect));
    }
  }
}
