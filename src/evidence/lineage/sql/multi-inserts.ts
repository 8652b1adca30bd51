import { asArray, asObject, type JsonObject } from '../../../base/json.js';
import { valueStep } from './assignments.js';
import { linksOf } from './expressions.js';
import { readFrom, scopeOf } from './from-clause.js';
import { placed, type StatementText } from './inserts.js';
import { notUnderstood } from './problems.js';
import type { Context } from './scope.js';
import { afterRows } from './select-list.js';
import type { SqlFilter } from './statement.js';
import { allOf, step } from './steps.js';
import { membersOf, namesOf, nodeOf, pathOf } from './syntax-tree.js';
import { opaqueTable, type Table } from './tables.js';
import { clausesOf, excerptOf, splitAt } from './tokens.js';

const WORDS = new Set(['WHEN', 'THEN', 'ELSE', 'INTO', 'VALUES', 'SELECT', 'WITH']);

/** The INTO clauses of INSERT ALL or INSERT FIRST. */
export function intosOf(statement: JsonObject): JsonObject[] {
  return branchesOf(statement).map((branch) => nodeOf(branch.this).body);
}

function branchesOf(statement: JsonObject): JsonObject[] {
  return membersOf(statement).map((branch) => nodeOf(branch).body);
}

/** The positions of the WHEN clauses that decide which rows one INTO gets. */
function decidingBranches(statement: JsonObject, at: number): number[] {
  const branches = branchesOf(statement).slice(0, at + 1);
  const tested = branches.flatMap((branch, position) => (branch.expression ? position : []));
  const needsEarlier = statement.kind === 'FIRST' || branches.some((branch) => nodeOf(branch.else_).body.value);
  return needsEarlier ? tested : tested.slice(-1);
}

/** What one INTO clause writes. */
export function intoTable(statement: JsonObject, at: number, { sql, tokens }: StatementText, context: Context): Table {
  const into = intosOf(statement)[at] ?? {};
  const from = readFrom({ entries: [statement.source] }, context, undefined);
  const scope = scopeOf(from, context, undefined);
  const clauses = clausesOf(tokens.slice(2), WORDS);
  const starts = tokens.flatMap(({ word }, position) => (word === 'INTO' ? position : []));
  const own = tokens.slice(starts[at], starts[at + 1]);
  const [values = [], ...moreRows] = asArray(into.values).map(asArray);
  const texts =
    values.length > 0 ? splitAt(own[own.findIndex(({ word }) => word === 'VALUES') + 1]?.inside ?? [], ',') : [];
  if (texts.length !== values.length || moreRows.length > 0)
    return opaqueTable(notUnderstood('this form of INSERT ALL'));

  const branches = branchesOf(statement);
  const whens = clauses.filter(({ word }) => word === 'WHEN');
  const deciding = decidingBranches(statement, at);
  const filters = deciding.map((position): SqlFilter => {
    const when = whens[branches.slice(0, position).filter((branch) => branch.expression).length];
    const target = tokens.slice(starts[position], starts[position + 1]);
    const nameEnd = target.findIndex(({ word }, index) => index > 1 && word !== '.' && target[index - 1]?.word !== '.');
    // The target is quoted too, since the condition may send the row elsewhere.
    return {
      kind: 'where',
      text: excerptOf(sql, [...(when?.tokens ?? []), ...target.slice(0, nameEnd < 0 ? undefined : nameEnd)]).text,
    };
  });
  const conditions = deciding.map((position) => branches[position]?.expression);
  const rows = step(() => [...from.rows, ...linksOf(conditions, scope, 'filter')], { selectsRows: true, filters });
  const fields = values.map((value, position) => ({
    name: pathOf(nodeOf(value), context.dialect)?.at(-1) ?? null,
    step: valueStep(value, sql, texts[position] ?? [], scope),
  }));
  const target = context.stored(context.relations.relationOf(asObject(into.table)));
  const slots = placed(
    values.length > 0 ? fields : from.slots,
    namesOf(into.columns, context.dialect),
    target.slots,
    context,
  );
  return {
    slots: afterRows(slots, rows, context.dialect),
    rows,
    count: allOf(from.sources.map(({ table }) => table.count)),
  };
}
