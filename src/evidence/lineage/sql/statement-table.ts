import { type Contents, type Resolution, storedContents, tableWithContents, valuesOf } from './contents.js';
import type { Plan } from './plans.js';
import { createContext, defineCtes } from './queries.js';
import type { Context } from './scope.js';
import type { SqlRelation } from './statement.js';
import { allOf } from './steps.js';
import { innerNode } from './syntax-tree.js';
import { stepAt, type Table } from './tables.js';

/** A column of a query from which a variable may have its value. */
export interface VariableSource {
  contents: Contents;
  at: number;
}

/** One statement, with what the script's tables and variables hold when it runs. */
interface PlacedStatement extends Pick<Context, 'dialect' | 'relations' | 'outlines'> {
  tree: unknown;
  plan: Plan;
  seen: ReadonlyMap<SqlRelation, Contents>;
  variables: ReadonlyMap<string, VariableSource[]>;
}

/** Resolves the columns that a statement writes. */
export function statementTable(statement: PlacedStatement, resolution: Resolution): Table {
  const { dialect, relations, outlines, tree, plan, seen, variables } = statement;
  const stored = (table: SqlRelation) =>
    tableWithContents(seen.get(table) ?? storedContents(table), resolution, dialect);
  const variable = (name: string) => {
    const steps = variables
      .get(name.toLowerCase())
      ?.map(({ contents, at }) => stepAt(valuesOf(contents, resolution).slots, at, 'A variable'));
    return steps && allOf(steps);
  };
  const context = createContext({ dialect, relations, outlines, variable }, stored);
  defineCtes(innerNode(tree).body, context, undefined);
  return plan.table(context);
}
