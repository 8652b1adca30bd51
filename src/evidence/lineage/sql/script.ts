import { distinct } from '../../../base/collections.js';
import { asObject } from '../../../base/json.js';
import { mayWrite } from './calls.js';
import { type Contents, changedContents, valuesOf } from './contents.js';
import {
  definedColumns,
  droppedBy,
  dropsColumn,
  emptiedBy,
  fillsByPosition,
  mayKeepPartitions,
  movesColumns,
  strangeStatement,
  writesNoValues,
} from './definitions.js';
import type { Dialect } from './dialects.js';
import { HeldTables } from './held-tables.js';
import type { StatementText } from './inserts.js';
import { strangeKey } from './node-keys.js';
import type { Outline } from './outline.js';
import { outputOf } from './output.js';
import { cteCalled, type Plan, plansOf, throughView } from './plans.js';
import { bindRelations, type Relations, relationCache } from './relations.js';
import type { SqlRelation, SqlScript, SqlStatement } from './statement.js';
import { statementTable, type VariableSource } from './statement-table.js';
import { innerNode, type SyntaxNode } from './syntax-tree.js';
import { holdsWord } from './tokens.js';
import type { Part } from './variables.js';

export interface Written extends StatementText, Omit<Part, 'tokens'> {
  tree: unknown;
  outlines: readonly Outline[];
}

/** The views through which a statement is reading, and the table that it writes. */
interface Reading {
  through: readonly SqlRelation[];
  target: SqlRelation | null;
}

/** Ends the reading of a script. Its message names what the script uses that is not traced. */
class NotTraced extends Error {}

/** In these a function that a query calls cannot change a table. */
const PURE_FUNCTIONS = ['tsql', 'snowflake', 'bigquery', 'trino', 'presto', 'athena', 'spark', 'databricks', 'hive'];

const MOST_VIEWS_READ = 2000;

/** Follows what each table and variable holds from one statement to the next. */
class ScriptReader {
  private readonly statements: SqlStatement[] = [];
  private readonly tables: HeldTables;
  /** The views that the script has made. */
  private readonly views = new Map<SqlRelation, { plan: Plan; written: Written }>();
  /** For each variable, the columns of queries from which it may have its value. */
  private readonly variables = new Map<string, VariableSource[]>();
  private readonly partitioned = new Set<SqlRelation>();
  /** The tables that have lost a column. */
  private readonly narrowed = new Set<SqlRelation>();
  private readonly relationOf: Relations['relationOf'];
  private readonly dialect: Dialect;
  private readonly script: readonly Written[];
  private viewsRead = 0;

  constructor(script: readonly Written[], parameters: readonly string[], dialect: Dialect) {
    this.script = script;
    this.dialect = dialect;
    this.relationOf = relationCache(dialect);
    this.tables = new HeldTables(script.flatMap(({ tree }) => droppedBy(tree)).map(this.relationOf), dialect);
    for (const name of parameters) this.variables.set(name, []);
  }

  read(): SqlScript {
    const planned = this.script.map((written) => ({ written, plans: plansOf(written.tree, written, this.dialect) }));
    const working = planned.filter(({ plans }) => plans.some((plan) => !plan.renames));
    // A function that writes could change what any other statement reads or has written.
    for (const { written, plans } of working.length > 1 ? working : []) {
      const isPure = PURE_FUNCTIONS.includes(this.dialect.grammar) && plans[0]?.target;
      const name = isPure ? undefined : mayWrite(written.tree, this.dialect);
      if (name) throw new NotTraced(`the function ${name} beside other statements`);
    }
    for (const { written, plans } of planned) this.take(written, plans);
    return { statements: this.statements, emptied: this.tables.emptied() };
  }

  private take(written: Written, plans: readonly Plan[]): void {
    const { tree, tokens } = written;
    const node = innerNode(tree);
    const strange = strangeStatement(node, this.dialect);
    if (strange) throw new NotTraced(strange);
    if (node.kind === 'truncate' && node.body.cascade && this.tables.anyFilled())
      throw new NotTraced('TRUNCATE with CASCADE after other statements');
    if (node.body.cascade && droppedBy(tree).length > 0 && this.views.size > 0 && this.hasWorkAfter(written))
      throw new NotTraced('DROP with CASCADE after the making of a view');
    if (movesColumns(node, written, this.dialect)) this.partitioned.add(this.relationOf(asObject(node.body.name)));
    if (fillsByPosition(node) && this.partitioned.has(this.relationOf(asObject(node.body.table))))
      throw new NotTraced('an INSERT without a column list into a table that it has made with partitions');
    if (mayKeepPartitions(node, this.dialect) && this.tables.isFilled(this.relationOf(asObject(node.body.table))))
      throw new NotTraced('INSERT OVERWRITE of a table that it has filled, and of which some partitions may stay');
    const emptied = emptiedBy(tree, written).map((table) => this.changedTable(table));
    if (emptied.some((table) => this.views.has(table))) throw new NotTraced('a DELETE through a view');
    for (const table of emptied) this.tables.empty(table);
    if (emptied.length > 0) return;
    if (plans.length > 0) this.carry(written, plans);
    else if (!writesNoValues(node)) throw new NotTraced(tokens[0]?.word || 'an unknown statement');
    else if (node.kind === 'create_table') this.create(this.changedTable(node.body.name), node);
    else if (node.kind === 'alter_table') this.alter(this.changedTable(node.body.name), node);
    for (const table of droppedBy(tree).map((name) => this.changedTable(name))) {
      this.views.delete(table);
      this.tables.drop(table);
    }
  }

  private hasWorkAfter(written: Written): boolean {
    return this.script.slice(this.script.indexOf(written)).some(({ tree }) => droppedBy(tree).length === 0);
  }

  private alter(table: SqlRelation, node: SyntaxNode): void {
    if (this.narrowed.has(table) && definedColumns(node, this.dialect).length > 0)
      throw new NotTraced('a column that is added after one was dropped');
    if (dropsColumn(node)) this.narrowed.add(table);
    this.tables.alter(table, node);
  }

  private create(table: SqlRelation, node: SyntaxNode): void {
    if (node.body.temporary) this.refuseHiding(table);
    this.tables.create(table, node);
  }

  /** Databases differ on whether a view, or what is cached of it, follows a name to a newer temporary table. */
  private refuseHiding(table: SqlRelation): void {
    const hides = ([view, { plan }]: [SqlRelation, { plan: Plan }]) =>
      view !== table && (this.tables.get(view)?.reads.includes(table) || (plan.cached && this.views.has(table)));
    if ([...this.views].some(hides)) throw new NotTraced(`a new ${table.parts.join('.')} after the making of a view`);
  }

  /** The table that a statement changes, which no other name in the script may mean. */
  private changedTable(reference: unknown): SqlRelation {
    const strange = strangeKey('table', asObject(reference));
    if (strange) throw new NotTraced(strange);
    const table = this.relationOf(asObject(reference));
    this.refuseSpellings(table, this.tables.otherSpelling(table));
    return table;
  }

  private refuseSpellings(table: SqlRelation, other: SqlRelation | undefined): void {
    if (other)
      throw new NotTraced(`both ${other.parts.join('.')} and ${table.parts.join('.')} for what may be one table`);
  }

  /** All plans of one statement read the tables as they were before it. */
  private carry(written: Written, given: readonly Plan[]): void {
    const plans = given.map((plan) => this.beneathViews(plan, written));
    const results = plans.map((plan) => ({ plan, own: this.resultOf(plan, written) }));
    for (const { renames } of plans) if (renames) this.rename(this.changedTable(renames));
    for (const { plan, own } of results) {
      if (written.sets || (own.temporary && (plan.writes !== 'view' || plan.cached))) this.tables.noteCopy(own.reads);
      if (written.sets) this.assign(written, own);
      else this.write(plan, own, written);
    }
  }

  private rename(table: SqlRelation): void {
    // Databases differ on whether a view follows its table to the new name.
    if (this.views.size > 0) throw new NotTraced('a renaming after the making of a view');
    if (this.tables.get(table)?.hidesTable) throw new NotTraced('the renaming of a temporary table');
    this.tables.renameAway(table);
  }

  private beneathViews(plan: Plan, written: Written): Plan {
    if (!plan.target || !plan.effect) return plan;
    if (cteCalled(plan.target, innerNode(written.tree).body, this.dialect))
      throw new NotTraced('a change through a CTE');
    const view = this.views.get(this.relationOf(plan.target))?.plan;
    if (!view) return plan;
    const beneath = plan.updates ? view.plainView : undefined;
    if (!beneath || this.views.has(this.relationOf(beneath.table))) throw new NotTraced('this change through a view');
    return throughView(plan, beneath);
  }

  private assign({ sets = [], mayKeep }: Written, contents: Contents): void {
    sets.forEach((name, at) => {
      const kept = mayKeep ? (this.variables.get(name) ?? []) : [];
      this.variables.set(name, [...kept, { contents, at }]);
    });
  }

  private write(plan: Plan, own: Contents, written: Written): void {
    const target = plan.target ? this.relationOf(plan.target) : null;
    if (!plan.temporary && plan.target) this.changedTable(plan.target);
    const { kind, body } = innerNode(written.tree);
    if (target && kind === 'create_table' && body.if_not_exists && !plan.temporary && this.tables.isFilled(target))
      return;
    const position = this.statements.length;
    if (target && plan.effect && plan.writes !== 'replace') {
      const before = this.tables.contentsOf(target);
      const since = before.build ? before.since : position;
      const after = { ...changedContents(before, own, plan.effect, this.dialect), since };
      this.tables.set(target, after);
      const deletes = plan.effect === 'removes rows';
      if (since === undefined) this.add({ target, writes: plan.writes, deletes }, own, false);
      else this.add({ target, writes: 'replace', since }, after, !after.blank);
      return;
    }
    if (target) {
      const before = this.tables.get(target);
      if (body.if_not_exists && before?.temporary) return;
      if (plan.temporary) this.refuseHiding(target);
      // INSERT OVERWRITE fills the table that is there, which may be a temporary one.
      const lifetime = plan.effect && before ? { temporary: before.temporary, hidesTable: before.hidesTable } : {};
      Object.assign(own, lifetime);
      this.tables.set(target, { ...own, since: position });
      if (plan.writes === 'view') this.views.set(target, { plan, written });
      else this.views.delete(target);
    }
    this.add({ target, writes: plan.writes }, own, true);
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

  /** What a statement sees of a table that the script has touched. A view shows its tables as they are when it is read. */
  private seenIn(table: SqlRelation, isOwn: boolean, { through, target }: Reading): Contents | undefined {
    const earlier = this.tables.get(table);
    const other = this.tables.otherSpelling(table);
    if (other && this.tables.get(other)?.temporary) this.refuseSpellings(table, other);
    if (!earlier || !(earlier.temporary || isOwn)) return undefined;
    const view = this.views.get(table);
    if (!view) return earlier;
    if (through.includes(table) || ++this.viewsRead > MOST_VIEWS_READ)
      throw new NotTraced('views that read themselves or one another too often');
    return this.resultOf(view.plan, view.written, { through: [...through, table], target });
  }

  /** What one statement writes. A temporary or renamed table is seen through like a CTE, as is its own target. */
  private resultOf(plan: Plan, written: Written, inView?: Reading): Contents {
    const { dialect } = this;
    const { tree, outlines, tokens } = written;
    const relations = bindRelations(plan.reading ?? tree, plan.target, this.relationOf, dialect);
    if (relations.writesInCte) throw new NotTraced('a CTE that changes a table');
    const target = plan.target && !inView ? this.relationOf(plan.target) : null;
    const reading = inView ?? { through: [], target };
    const seen = new Map<SqlRelation, Contents>();
    for (const table of target && plan.effect ? [...relations.reads, target] : relations.reads) {
      const isOwn = Boolean(plan.renames) || table === reading.target || Boolean(plan.updates && this.views.has(table));
      const earlier = this.seenIn(table, isOwn, reading);
      if (earlier) seen.set(table, earlier);
    }
    const isNamed = (name: string) => holdsWord(tokens, [name.toUpperCase(), name.slice(1).toUpperCase()]);
    const variables = new Map([...this.variables].filter(([name]) => isNamed(name)));
    const tableReads = relations.reads.flatMap((table) => seen.get(table)?.reads ?? table);
    const variableReads = [...variables.values()].flat().flatMap(({ contents }) => contents.reads);
    const copies = [...seen].flatMap(([table, { temporary, reads }]) => (temporary && table !== target ? reads : []));
    const stale = [...copies, ...variableReads].find((table) => this.tables.changedSinceCopied(table, reading.target));
    if (stale) throw new NotTraced(`a copy of ${stale.parts.join('.')} from before the script changed that table`);
    const statement = { dialect, relations, outlines: new Map(outlines.map((outline) => [outline.markAt, outline])) };
    return {
      reads: distinct([...tableReads, ...variableReads]),
      temporary: Boolean(plan.temporary || (target && this.tables.isTemporary(target))),
      hidesTable: plan.temporary,
      build: (resolution) => statementTable({ ...statement, tree, plan, seen, variables }, resolution),
    };
  }
}

/** The statements that carry values, or the name of what may do so in a way that is not traced. */
export function readScript(
  script: readonly Written[],
  parameters: readonly string[],
  dialect: Dialect,
): SqlScript | { unknown: string } {
  try {
    return new ScriptReader(script, parameters, dialect).read();
  } catch (error) {
    if (error instanceof NotTraced) return { unknown: error.message };
    throw error;
  }
}
