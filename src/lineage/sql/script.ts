import { asObjects } from '../../model/json.js';
import type { KnownColumns, SqlRelation, SqlStatement } from '../../model/sql.js';
import type { Dialect } from './dialects.js';
import type { StatementText } from './inserts.js';
import type { Outline } from './outline.js';
import { outputOf } from './output.js';
import { emptiedBy, type Plan, planOf, writesNoValues } from './plans.js';
import { notUnderstood } from './problems.js';
import { createContext, defineCtes } from './queries.js';
import { bindRelations, type Relations, relationCache } from './relations.js';
import { innerNode } from './syntax-tree.js';
import { opaqueTable, storedTable, type Table } from './tables.js';

export interface Written extends StatementText {
  tree: unknown;
  outlines: readonly Outline[];
}

/** One call of `resolve`. */
interface Resolution {
  columnsOf(relation: SqlRelation): KnownColumns;
  built: Map<Contents, Table>;
}

/** What a statement puts into its target. */
interface Contents {
  reads: SqlRelation[];
  temporary: boolean;
  build(resolution: Resolution): Table;
}

/** The statements that carry values, or the name of one that may do so in a way that is not traced. */
export function readScript(script: readonly Written[], dialect: Dialect): SqlStatement[] | { unknown: string } {
  const relationOf = relationCache(dialect);
  const made = new Map<SqlRelation, Contents>();
  const emptied = new Set<SqlRelation>();
  const statements: SqlStatement[] = [];
  for (const written of script) {
    const cleared = emptiedBy(written.tree, written);
    const plan = cleared ? undefined : planOf(written.tree, written, dialect);
    const { kind, body } = innerNode(written.tree);
    if (cleared) emptied.add(relationOf(cleared));
    if (kind === 'drop_table') for (const name of asObjects(body.names)) made.delete(relationOf(name));
    if (!plan && (cleared || writesNoValues(written.tree))) continue;
    if (!plan) return { unknown: written.tokens[0]?.word ?? kind };

    const relations = bindRelations(plan.reading ?? written.tree, plan.target, relationOf, dialect);
    if (relations.writesInCte) return { unknown: 'a CTE that changes a table' };
    const contents = contentsOf(plan, written, relations, made, dialect);
    const target = plan.target ? relationOf(plan.target) : null;
    const whole = plan.writes !== 'append' && plan.writes !== 'merge';
    const wasEmpty = target !== null && emptied.delete(target);
    const before = target && made.get(target);
    if (target && whole) made.set(target, contents);
    else if (target && before) made.set(target, changedLater(before, contents, target));
    statements.push({
      target,
      writes: wasEmpty && plan.writes === 'append' ? 'replace' : plan.writes,
      reads: contents.reads,
      resolve: (columnsOf) => outputOf(() => contents.build({ columnsOf, built: new Map() }), whole, dialect),
    });
  }
  return statements;
}

/** A temporary table, or one that is renamed, is no dataset: it is seen through like a CTE. */
function contentsOf(
  plan: Plan,
  { tree, outlines }: Written,
  relations: Relations,
  made: ReadonlyMap<SqlRelation, Contents>,
  dialect: Dialect,
): Contents {
  const passing = new Map<SqlRelation, Contents>();
  for (const relation of relations.reads) {
    const earlier = made.get(relation);
    if (earlier && (earlier.temporary || plan.renames)) passing.set(relation, earlier);
  }
  const statement = { dialect, relations, outlines: new Map(outlines.map((outline) => [outline.markAt, outline])) };
  return {
    reads: [...new Set(relations.reads.flatMap((relation) => passing.get(relation)?.reads ?? relation))],
    temporary: plan.temporary === true,
    build(resolution) {
      const context = createContext(statement, (relation) => {
        const earlier = passing.get(relation);
        if (!earlier) return storedTable(relation, resolution.columnsOf(relation));
        const table = resolution.built.get(earlier) ?? earlier.build(resolution);
        resolution.built.set(earlier, table);
        return table;
      });
      defineCtes(innerNode(tree).body, context, undefined);
      return plan.table(context);
    },
  };
}

function changedLater(before: Contents, change: Contents, { parts }: SqlRelation): Contents {
  return {
    reads: [...new Set([...before.reads, ...change.reads])],
    temporary: before.temporary,
    build: () => opaqueTable(notUnderstood(`the working table ${parts.join('.')}, filled by several statements`)),
  };
}
