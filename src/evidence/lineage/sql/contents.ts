import { distinct, remembered } from '../../../base/collections.js';
import type { Dialect } from './dialects.js';
import { byName, pickable, pickFrom, pickFromBoth, renamedTable, unfollowed } from './picking.js';
import { neverSet } from './problems.js';
import { SEVERAL, withoutValues } from './row-pick.js';
import { afterRows } from './select-list.js';
import type { Field, Slot } from './slots.js';
import type { KnownColumns, SqlRelation } from './statement.js';
import { allOf, type Step } from './steps.js';
import { storedTable } from './stored-table.js';
import { fieldsNamed, findColumn, isField, isRest, mergedRest, restOf, type Table, withFixedRows } from './tables.js';
import { updatedValue } from './updated-value.js';

/** One call of a statement's `resolve`. */
export interface Resolution {
  columnsOf(relation: SqlRelation): KnownColumns;
  built: Map<Contents, Table>;
}

/** What a table holds at one point of a script. */
export interface Contents {
  reads: SqlRelation[];
  temporary: boolean;
  /** It was created as a temporary table, so it hides any lasting one of its name. */
  hidesTable?: boolean;
  /** The position of the first statement that filled it. Undefined while it is empty or keeps rows from before. */
  since?: number;
  /** Where the script created or emptied it: its columns in order, as they are until a statement sets them. */
  blank?(resolution: Resolution): readonly Slot[];
  /** The columns that have been given values. Undefined while it is empty. */
  build?(resolution: Resolution): Table;
}

/** What a statement does to the rows that its target already has. */
export type Effect = 'adds rows' | 'changes some rows' | 'changes every row' | 'removes rows';

const NO_ROWS = withFixedRows([]);

export function valuesOf(contents: Contents, resolution: Resolution): Table {
  return remembered(resolution.built, contents, () => contents.build?.(resolution) ?? NO_ROWS);
}

/** A table as it was before the script. */
export function storedContents(relation: SqlRelation): Contents {
  return { reads: [relation], temporary: false, build: ({ columnsOf }) => storedTable(relation, columnsOf(relation)) };
}

/** A real table may have defaults and computed columns, so nothing is said of a column that no statement sets. */
export function emptiedContents(relation: SqlRelation, before: Contents, dialect: Dialect): Contents {
  const unset = neverSet(relation.parts.join('.'));
  const blank = (resolution: Resolution): Slot[] =>
    tableWithContents(before, resolution, dialect).slots.map((slot) =>
      isField(slot) ? { ...slot, step: unset } : { ...restOf(unset), of: slot.of },
    );
  return { reads: [], temporary: before.temporary, blank };
}

/** The table as a later statement reads it. */
export function tableWithContents(contents: Contents, resolution: Resolution, dialect: Dialect): Table {
  const values = valuesOf(contents, resolution);
  if (!contents.blank) return values;
  const blank = contents.blank(resolution);
  return renamedTable(values, ({ slots, rows, count }) => {
    const filled = combined(blank, slots, (_name, _old, fresh) => fresh, dialect);
    return { slots: withoutNewRest(filled, blank), rows, count };
  });
}

/** A table whose columns are all known gains no unknown ones. */
function withoutNewRest(slots: Slot[], old: readonly Slot[]): Slot[] {
  return old.some(isRest) ? slots : slots.filter(isField);
}

type Combine = (column: string, old: Step, fresh: Step) => Step;

function combined(old: readonly Slot[], fresh: readonly Slot[], combine: Combine, dialect: Dialect): Slot[] {
  const find = (name: string): Step | undefined => {
    const [before, after] = [old, fresh].map((slots) => findColumn(slots, name, dialect)?.step);
    return before && after ? combine(name, before, after) : (after ?? before);
  };
  // A schema may spell a column in another case than the statement that sets it.
  const spellings = new Map<Field, string>();
  const added: Field[] = [];
  for (const field of fresh.filter(isField)) {
    const [known] = fieldsNamed(old, field.name ?? '', dialect);
    if (known) spellings.set(known, field.name ?? '');
    else added.push(field);
  }
  const fields = [...old.filter(isField), ...added].map((field) => {
    const name = spellings.get(field) ?? field.name;
    return { ...field, step: (name === null ? undefined : find(name)) ?? field.step };
  });
  return [...mergedRest([...old, ...fresh], find), ...fields];
}

/** What the table holds once `change`, which gives only the columns that it writes, has been applied. */
export function changedContents(before: Contents, change: Contents, effect: Effect, dialect: Dialect): Contents {
  const combine: Combine = (column, old, fresh) =>
    effect === 'adds rows' ? allOf([old, fresh]) : updatedValue(column, old, fresh, effect === 'changes every row');

  function changed(old: Table, fresh: Table): Table {
    const kept = effect === 'adds rows' ? old.slots : afterRows(old.slots, fresh.rows, dialect);
    const rows = allOf([old.rows, fresh.rows]);
    if (effect === 'removes rows') return { slots: kept, rows, count: old.count };
    const slots = combined(kept, fresh.slots, combine, dialect);
    return { slots: before.blank ? slots : withoutNewRest(slots, kept), rows, count: allOf([old.count, fresh.count]) };
  }

  return {
    ...before,
    reads: distinct([...before.reads, ...change.reads]),
    build(resolution) {
      const fresh = valuesOf(change, resolution);
      if (!before.build) return fresh;
      const old = valuesOf(before, resolution);
      const table = changed(old, fresh);
      if (effect === 'adds rows')
        return pickable(table, (pick) => pickFromBoth([old, fresh], byName(table.slots, pick), changed));
      if (effect !== 'removes rows')
        return pickable(table, (pick) => {
          const isBlind = pick.isBlind || pickFrom(old, withoutValues(pick))?.constants.includes(SEVERAL) === true;
          return unfollowed(table, { ...pick, isBlind });
        });
      return pickable(table, (pick) => {
        const picked = pickFrom(old, pick);
        return picked && { ...picked, table: changed(picked.table, fresh) };
      });
    },
  };
}
