import { localName } from '../base/names.js';
import type { TableRow } from '../base/tables/table-row.js';
import { keyPairs } from '../base/wording.js';
import { nameOf } from '../format/address.js';
import { cellKey, formatCell, parseCell, templateOf } from '../format/cell.js';
import type { Fact, FactKind } from '../format/fact.js';

/** What a row's `cell` column names. A datapoint or concept serves where there is no taxonomy. */
export interface Target {
  text: string;
  /** The same for every spelling. */
  id: string;
  by: 'cell' | 'datapoint' | 'concept';
}

export const CELL_SPELLINGS = ['cell reference', 'cell ref', 'cell code', 'datapoint', 'concept id', 'concept'];

const DATAPOINT = /^dp\d+$/i;
const NAME = /^(?:[\w-]+:)?[A-Za-z]\w*$/;

export function targetOf(row: Pick<TableRow<string>, 'problem'>, text: string): Target {
  const cell = parseCell(text);
  if (cell) return { text: formatCell(cell), id: cellKey(cell), by: 'cell' };
  if (NAME.test(text)) return { text, id: nameId(text), by: DATAPOINT.test(text) ? 'datapoint' : 'concept' };
  throw row.problem('cell is not a cell, datapoint or concept. Write it like C 01.00 r0020 c0010');
}

function nameId(name: string): string {
  return DATAPOINT.test(name) ? name.toLowerCase() : localName(name);
}

/** A target that covers a kind of fact. A `wide` one covers other cells too. */
export interface Cover {
  id: string;
  reach: 'cell' | 'wide' | 'concept';
}

const orAny = (code: string | undefined) => (code === undefined ? [code] : [code, '*']);

export function coversOf(kind: FactKind): Cover[] {
  const covers: Cover[] = [];
  const cell = kind.cell === null ? undefined : parseCell(kind.cell);
  if (cell) {
    for (const table of new Set([cell.table, templateOf(cell.table)])) {
      const { row, column, sheet } = cell;
      let reach: Cover['reach'] = 'cell';
      for (const oneRow of orAny(row))
        for (const oneColumn of orAny(column))
          for (const oneSheet of orAny(sheet)) {
            covers.push({ id: cellKey({ table, row: oneRow, column: oneColumn, sheet: oneSheet }), reach });
            reach = 'wide';
          }
    }
  }
  if (kind.datapoint) covers.push({ id: nameId(kind.datapoint), reach: 'cell' });
  if (kind.concept) covers.push({ id: nameId(kind.concept), reach: 'concept' });
  return covers;
}

/** `C 28.00 c290 (qINC=CP0001)` */
export function factName({ kind, keys }: Fact): string {
  const address = nameOf(kind);
  const pairs = keyPairs(keys);
  return pairs.length > 0 ? `${address} (${pairs.sort().join(', ')})` : address;
}
