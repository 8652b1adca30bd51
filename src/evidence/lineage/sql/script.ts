import { distinct } from '../../../base/collections.js';
import { asObject, asObjects } from '../../../base/json.js';
import {
  type Contents,
  changedContents,
  emptiedContents,
  storedContents,
  tableWithContents,
  valuesOf,
} from './contents.js';
import { definedColumns, droppedBy, emptiedBy, setsVariable, writesNoValues } from './definitions.js';
import type { Dialect } from './dialects.js';
import type { StatementText } from './inserts.js';
import type { Outline } from './outline.js';
import { outputOf } from './output.js';
import { type Plan, planOf } from './plans.js';
import { notUnderstood } from './problems.js';
import { createContext, defineCtes } from './queries.js';
import { bindRelations, type Relations, relationCache } from './relations.js';
import type { SqlRelation, SqlScript, SqlStatement } from './statement.js';
import { innerNode, type SyntaxNode } from './syntax-tree.js';
import { opaqueTable, restOf, withFixedRows } from './tables.js';

export interface Written extends StatementText {
  tree: unknown;
  outlines: readonly Outline[];
}

/** Follows what each table holds from one statement to the next. */
class ScriptReader {
  private readonly statements: SqlStatement[] = [];
  private readonly held = new Map<SqlRelation, Contents>();
  /** The DROP statements still to come for each table. */
  private readonly drops = new Map<SqlRelation, number>();
  private readonly relationOf: Relations['relationOf'];
  private readonly dialect: Dialect;

  constructor(dialect: Dialect) {
    this.dialect = dialect;
    this.relationOf = relationCache(dialect);
  }

  read(script: readonly Written[]): SqlScript | { unknown: string } {
    for (const table of script.flatMap(({ tree }) => droppedBy(tree)).map(this.relationOf)) this.countDrops(table, 1);
    for (const written of script) {
      const unknown = this.take(written);
      if (unknown) return { unknown };
    }
    const emptied = [...this.held].flatMap(([table, { build, temporary }]) => (build || temporary ? [] : table));
    return { statements: this.statements, emptied };
  }

  private countDrops(table: SqlRelation, change: number): void {
    this.drops.set(table, (this.drops.get(table) ?? 0) + change);
  }

  /** SQL Server marks a temporary table with `#`. Trino and Oracle scripts drop their working tables instead. */
  private isTemporary(table: SqlRelation): boolean {
    return Boolean(table.parts.at(-1)?.startsWith('#') || this.drops.get(table));
  }

  private contentsOf(table: SqlRelation): Contents {
    return this.held.get(table) ?? storedContents(table);
  }

  /** Returns what the statement uses that is not traced, if anything. */
  private take(written: Written): string | undefined {
    const { tree, tokens } = written;
    if (setsVariable(tree, written)) return 'a variable';
    const emptied = emptiedBy(tree, written).map(this.relationOf);
    for (const table of emptied) this.held.set(table, emptiedContents(table, this.contentsOf(table), this.dialect));
    for (const table of droppedBy(tree).map(this.relationOf)) this.drop(table);
    if (emptied.length > 0) return undefined;
    const plan = planOf(tree, written, this.dialect);
    if (plan) return this.write(plan, written);
    if (!writesNoValues(tree, written)) return tokens[0]?.word ?? 'an unknown statement';
    const node = innerNode(tree);
    if (node.kind === 'create_table') this.create(node);
    if (node.kind === 'alter_table') this.alter(node);
    return undefined;
  }

  private drop(table: SqlRelation): void {
    this.countDrops(table, -1);
    // A temporary table may have hidden a real one, which is still there.
    if (this.held.get(table)?.temporary) this.held.delete(table);
    else this.held.set(table, emptiedContents(table, storedContents(table), this.dialect));
  }

  private create(node: SyntaxNode): void {
    const { name, temporary, if_not_exists: unlessPresent } = node.body;
    const table = this.relationOf(asObject(name));
    if (unlessPresent && !temporary && this.contentsOf(table).build) return;
    const columns = definedColumns(node, this.dialect);
    // LIKE brings columns that the statement does not list.
    const isListed = columns.length > 0 && !asObjects(node.body.constraints).some((constraint) => constraint.Like);
    const { blank } = emptiedContents(table, storedContents(table), this.dialect);
    const contents = { reads: [], temporary: Boolean(temporary) || this.isTemporary(table) };
    this.held.set(table, { ...contents, blank: isListed ? () => columns : blank });
  }

  private alter(node: SyntaxNode): void {
    const table = this.relationOf(asObject(node.body.name));
    const before = this.held.get(table);
    if (!before) return;
    const columns = definedColumns(node, this.dialect);
    const { blank } = before;
    if (asObjects(node.body.actions).some((action) => action.DropColumn || action.DropColumns)) {
      const problem = notUnderstood(`${table.parts.join('.')} after a column was dropped`);
      this.held.set(table, { ...before, blank: () => [restOf(problem)], build: () => opaqueTable(problem) });
    } else if (blank) this.held.set(table, { ...before, blank: (resolution) => [...blank(resolution), ...columns] });
    else {
      const change = { ...before, build: () => withFixedRows(columns) };
      this.held.set(table, changedContents(before, change, 'changes every row', this.dialect));
    }
  }

  private write(plan: Plan, written: Written): string | undefined {
    const relations = bindRelations(plan.reading ?? written.tree, plan.target, this.relationOf, this.dialect);
    if (relations.writesInCte) return 'a CTE that changes a table';
    const target = plan.target ? this.relationOf(plan.target) : null;
    const own = this.resultOf(plan, written, relations, target);
    const position = this.statements.length;
    if (target && plan.effect && plan.writes !== 'replace') {
      const before = this.contentsOf(target);
      const since = before.build ? before.since : position;
      const after = { ...changedContents(before, own, plan.effect, this.dialect), since };
      this.held.set(target, after);
      const deletes = plan.effect === 'removes rows';
      if (since === undefined) this.add({ target, writes: plan.writes, deletes }, own, false);
      else this.add({ target, writes: 'replace', since }, after, !after.blank);
    } else {
      if (target) this.held.set(target, { ...own, since: position });
      this.add({ target, writes: plan.writes }, own, true);
    }
    return undefined;
  }

  private add(statement: Omit<SqlStatement, 'reads' | 'resolve'>, contents: Contents, allColumns: boolean): void {
    const { dialect } = this;
    this.statements.push({
      ...statement,
      temporary: contents.temporary,
      reads: contents.reads,
      resolve: (columnsOf) => outputOf(() => valuesOf(contents, { columnsOf, built: new Map() }), allColumns, dialect),
    });
  }

  /** What one statement writes. A temporary or renamed table is seen through like a CTE, as is its own target. */
  private resultOf(plan: Plan, written: Written, relations: Relations, target: SqlRelation | null): Contents {
    const { dialect } = this;
    const { tree, outlines } = written;
    const seen = new Map<SqlRelation, Contents>();
    for (const table of target ? [...relations.reads, target] : relations.reads) {
      const earlier = this.held.get(table);
      if (earlier && (earlier.temporary || plan.renames || table === target)) seen.set(table, earlier);
    }
    const statement = { dialect, relations, outlines: new Map(outlines.map((outline) => [outline.markAt, outline])) };
    return {
      reads: distinct(relations.reads.flatMap((table) => seen.get(table)?.reads ?? table)),
      temporary: Boolean(plan.temporary || (target && this.isTemporary(target))),
      build(resolution) {
        const stored = (table: SqlRelation) =>
          tableWithContents(seen.get(table) ?? storedContents(table), resolution, dialect);
        const context = createContext(statement, stored);
        defineCtes(innerNode(tree).body, context, undefined);
        return plan.table(context);
      },
    };
  }
}

/** The statements that carry values, or the name of one that may do so in a way that is not traced. */
export function readScript(script: readonly Written[], dialect: Dialect): SqlScript | { unknown: string } {
  return new ScriptReader(dialect).read(script);
}
