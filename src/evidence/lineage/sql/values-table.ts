import { constantOf } from './constants.js';
import { linksOf } from './expressions.js';
import { byPosition, pickable, stepWithFate } from './picking.js';
import { type Constants, chooseBranches, constantFor, type Fate, type RowPick } from './row-pick.js';
import type { Context, Scope } from './scope.js';
import { leaf, link, step } from './steps.js';
import { nameOf } from './syntax-tree.js';
import type { Table } from './tables.js';

// Literal rows may be customer data, so they are never quoted.
const LITERAL_ROWS = { whole: { text: 'values (…)', start: -1, end: -1 }, expression: 'values (…)', copies: false };

/** What one row of expressions holds for a pick by position. Null where that rules the row out. */
function constantsOfRow(row: readonly unknown[], { tests }: RowPick): Constants | null {
  const constants = tests.map((test) => {
    const constant = constantOf(row[Number(test.column)]);
    return constant === undefined ? null : constantFor(test, constant);
  });
  return constants.every((constant) => constant !== false) ? constants : null;
}

export function valuesTable(rows: readonly unknown[][], context: Context, outer: Scope | undefined): Table {
  const scope = { context, sources: [], slots: [], outer };
  const nameAt = (at: number) => (context.dialect.folds ? (nameOf(`column${at + 1}`, context.dialect) ?? null) : null);

  function tableOf(fates?: readonly Fate[]): Table {
    const linksAt = (at: number) =>
      rows.flatMap((row, position) => {
        const fate = fates?.[position] ?? 'certain';
        const links = fate === 'out' ? [] : linksOf(row[at], scope);
        return links.map(({ to, role }) => link(stepWithFate(to, fate), role));
      });
    const column = (at: number) => step(() => linksAt(at), { written: LITERAL_ROWS });
    const slots = (rows[0] ?? []).map((_, at) => ({ name: nameAt(at), step: column(at) }));
    return { slots, rows: leaf({ selectsRows: true }), count: leaf({}) };
  }

  const table = tableOf();
  return pickable(table, (given) => {
    const pick = byPosition(table.slots, given);
    const choice = chooseBranches(
      rows.map((row) => constantsOfRow(row, pick)),
      pick,
    );
    return choice && { table: tableOf(choice.fates), constants: choice.constants };
  });
}
