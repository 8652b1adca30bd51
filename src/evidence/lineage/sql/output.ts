import { distinct, groupsOf } from '../../../base/collections.js';
import { EvidenceError } from '../../../base/errors.js';
import type { Dialect } from './dialects.js';
import { pickFrom, unfollowed } from './picking.js';
import { unnamed } from './problems.js';
import type { Slot } from './slots.js';
import type { SqlColumn, SqlOutput } from './statement.js';
import { allOf, columnFrom, leaf } from './steps.js';
import { fieldsNamed, findColumn, isField, opaqueTable, type Table } from './tables.js';

/** By their names in lower case, since a wide mart is asked for each of its hundreds of columns. */
type ByName = ReadonlyMap<string | undefined, Slot[]>;

/** `whole` is false where the statement writes only some of its target's columns. */
export function outputOf(build: () => Table, whole: boolean, dialect: Dialect): SqlOutput {
  const table = withinLimits(build, (problem) => opaqueTable(leaf({ problem })));
  const { slots, rows, count } = table;
  const names = slots.filter(isField).flatMap(({ name }) => name ?? []);
  const traced = (work: () => SqlColumn) =>
    withinLimits<SqlColumn>(work, (reason) => ({ status: 'unresolved', reason }));
  const byName = groupsOf(slots.filter(isField), ({ name }) => name?.toLowerCase());
  let last: { name: string; column: SqlColumn } | undefined;
  return {
    columns: { names: distinct(names), complete: whole && new Set(names).size === slots.length },
    column(name) {
      // A hop asks about one column several times.
      if (last?.name !== name) last = { name, column: traced(() => columnNamed(slots, byName, name, dialect)) };
      return last.column;
    },
    rows() {
      const counted = traced(() => columnFrom(allOf([count, rows])));
      return counted.status === 'resolved' ? { ...counted, expression: '' } : counted;
    },
    picked(pick) {
      const picked = withinLimits(
        () => pickFrom(table, pick),
        () => unfollowed(table, pick),
      );
      return picked && { output: outputOf(() => picked.table, whole, dialect), constants: picked.constants };
    },
  };
}

function columnNamed(slots: readonly Slot[], byName: ByName, asked: string, dialect: Dialect): SqlColumn {
  // The name comes from a person or a schema, so its case counts only where it tells two columns apart.
  const loose = () => slots.map((slot) => (isField(slot) ? { ...slot, fromSchema: true } : slot));
  const exact = fieldsNamed(byName.get(asked.toLowerCase()) ?? [], asked, dialect);
  const match = findColumn(exact.length > 0 ? exact : loose(), asked, dialect);
  if (match) return columnFrom(match.step);
  return slots.some((slot) => isField(slot) && slot.name === null) ? columnFrom(unnamed(asked)) : { status: 'absent' };
}

function withinLimits<T>(work: () => T, instead: (reason: string) => T): T {
  try {
    return work();
  } catch (error) {
    const tooWide = error instanceof EvidenceError && error.code === 'LIMIT_EXCEEDED';
    if (!tooWide && !(error instanceof RangeError)) throw error;
    const why = tooWide ? error.message : 'its steps nest too deeply';
    return instead(`The SQL is too large to trace: ${why}. Split it into several models.`);
  }
}
