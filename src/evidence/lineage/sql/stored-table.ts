import { distinct } from '../../../base/collections.js';
import { byName, pickable } from './picking.js';
import { fromData, type KeyTest, LOST, type RowPick } from './row-pick.js';
import type { KnownColumns, SqlRelation } from './statement.js';
import { leaf, link, step } from './steps.js';
import { rest, type Table } from './tables.js';

function rowsOf(relation: SqlRelation, known: KnownColumns, pick?: RowPick): Table {
  const read = (column: string | null) => leaf({ input: { relation, column, pick } });
  const fields = distinct(known.names).map((name) => ({ name, step: read(name), fromSchema: true }));
  const present = leaf({ input: { relation, column: null, pick, weak: true } });
  return {
    slots: known.complete
      ? fields
      : [rest(read, { of: [relation.parts.join('.')], hides: [], all: read(null) }), ...fields],
    rows: step(() => [link(present, 'filter')], { selectsRows: true }),
    count: read(null),
    layout: relation,
  };
}

/** A real table. A pick from it is passed on with each input, and its writer says which constants it holds. */
export function storedTable(relation: SqlRelation, known: KnownColumns): Table {
  const table = rowsOf(relation, known);
  return pickable(table, (given) => {
    const named = byName(table.slots, given).tests;
    const isLost = ({ column }: KeyTest): boolean => column === LOST;
    const tests = named.filter((test) => !isLost(test));
    const isBlind = given.isBlind || named.some((test) => isLost(test) && test.isKey);
    const pick = { tests, takesOne: given.takesOne, isBlind };
    const constants = known.constantsIn && tests.length > 0 ? known.constantsIn(pick) : fromData(pick);
    if (!constants) return null;
    return {
      table: rowsOf(relation, known, pick),
      constants: named.map((test) => constants[tests.indexOf(test)] ?? null),
    };
  });
}
