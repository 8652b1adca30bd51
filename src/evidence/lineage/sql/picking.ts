import { remembered } from '../../../base/collections.js';
import {
  type Constants,
  chooseBranches,
  type Fate,
  fromData,
  isSelective,
  LOST,
  pickKey,
  type RowPick,
  withColumns,
} from './row-pick.js';
import type { Field, Slot } from './slots.js';
import { leaf, possibly, type Step } from './steps.js';
import { isField, placedFields, type Table } from './tables.js';

/** A table with the same columns, less what cannot give the picked rows. */
export interface Picked {
  table: Table;
  constants: Constants;
}

/** Null where the table cannot have such a row. */
type Picker = (pick: RowPick) => Picked | null;

// These stand beside the tables, so that a changed copy of a table does not inherit them.
const pickers = new WeakMap<Table, Picker>();
const results = new WeakMap<Table, Map<string, Picked | null>>();

export function pickable(table: Table, picker: Picker): Table {
  pickers.set(table, picker);
  return table;
}

function withSteps(table: Table, change: (step: Step) => Step): Table {
  const slots = table.slots.map((slot): Slot => {
    if (isField(slot)) return { ...slot, step: change(slot.step) };
    const found = new Map<string, Step>();
    return { ...slot, find: (name) => remembered(found, name, () => change(slot.find(name))), all: change(slot.all) };
  });
  return { slots, rows: change(table.rows), count: change(table.count), layout: table.layout };
}

/** All that can be said where a pick cannot be followed into a table: any part of it may be another fact's. */
export function unfollowed(table: Table, pick: RowPick): Picked {
  return { table: isSelective(pick) ? withSteps(table, possibly) : table, constants: fromData(pick) };
}

export function pickFrom(table: Table, pick: RowPick): Picked | null {
  const picker = pickers.get(table);
  return picker ? picker(pick) : unfollowed(table, pick);
}

/** For a table that many readers may share, such as a CTE. */
export function pickOnce(table: Table, pick: RowPick): Picked | null {
  const known = remembered(results, table, () => new Map<string, Picked | null>());
  return remembered(known, pickKey(pick), () => pickFrom(table, pick));
}

export function fieldAt(slots: readonly Slot[], column: string | number): Field | undefined {
  if (typeof column === 'number') return placedFields(slots)[column];
  const alike = slots.filter(isField).filter(({ name }) => name?.toLowerCase() === column.toLowerCase());
  return alike.length > 1 ? alike.find(({ name }) => name === column) : alike[0];
}

export function byName(slots: readonly Slot[], pick: RowPick): RowPick {
  return withColumns(pick, (column) => (typeof column === 'number' ? (fieldAt(slots, column)?.name ?? LOST) : column));
}

export function byPosition(slots: readonly Slot[], pick: RowPick): RowPick {
  if (pick.tests.every(({ column }) => typeof column === 'number')) return pick;
  return withColumns(pick, (column) => {
    const field = fieldAt(slots, column);
    return field ? placedFields(slots).indexOf(field) : LOST;
  });
}

/** A table that `rename` makes of `inner` by giving its columns other names or places. */
export function renamedTable(inner: Table, rename: (inner: Table) => Table): Table {
  const outer = rename(inner);
  if (outer === inner) return inner;
  const innerColumn = (column: string | number): string | number => {
    const field = fieldAt(outer.slots, column);
    if (!field) return typeof column === 'string' && !fieldAt(inner.slots, column) ? column : LOST;
    const isSame = ({ step }: Field): boolean => step === field.step;
    const position = placedFields(inner.slots).findIndex(isSame);
    return position >= 0 ? position : (inner.slots.filter(isField).find(isSame)?.name ?? LOST);
  };
  return pickable(outer, (pick) => {
    const picked = pickOnce(inner, withColumns(pick, innerColumn));
    return picked && { ...picked, table: rename(picked.table) };
  });
}

const NO_INPUT = leaf({});

export function stepWithFate(step: Step, fate: Fate | undefined): Step {
  if (fate === 'certain') return step;
  return fate === 'possible' ? possibly(step) : NO_INPUT;
}

/** Picks from two tables whose rows `add` puts together. The pick's columns must mean the same in both. */
export function pickFromBoth(
  sides: readonly [Table, Table],
  pick: RowPick,
  add: (left: Table, right: Table) => Table,
  isPlainUnion = false,
): Picked | null {
  const [left, right] = [pickFrom(sides[0], pick), pickFrom(sides[1], pick)];
  // A UNION of a thousand branches is a chain of a thousand pairs.
  if (!right && (isPlainUnion || !left)) return left;
  const choice = chooseBranches([left?.constants ?? null, right?.constants ?? null], pick);
  if (!choice) return null;
  const kept = (table: Table, fate: Fate | undefined): Table =>
    fate === 'certain' ? table : withSteps(table, (step) => stepWithFate(step, fate));
  const table = add(kept(left?.table ?? sides[0], choice.fates[0]), kept(right?.table ?? sides[1], choice.fates[1]));
  return { table, constants: choice.constants };
}
