import { listed } from '../../base/wording.js';
import { type Gap, gap } from '../../format/notices.js';
import type { DatasetName } from '../trace-path.js';
import type { Write } from './history.js';
import { type Run, runName } from './runs.js';

const LIST_IT = 'Emit the table among the outputs of every run that writes it, and supply all their events.';

/** A gap, and the runs that it rests on. */
export interface Doubt {
  gap: Gap;
  witnesses: Run[];
}

export function unaccounted({ table }: DatasetName, what: string, witnesses: [Run, ...Run[]], remedy = LIST_IT): Doubt {
  const message = `${runName(witnesses[0])} ${what}. What that did to ${table} is not in the trace.`;
  return { gap: gap('WRITE_UNACCOUNTED', table, message, remedy), witnesses };
}

export function ambiguousTable(subject: string, what: string, tables: readonly DatasetName[]): Gap {
  const names = listed(tables.map(({ table, namespace }) => `${table} in ${namespace}`));
  const remedy = "Write the table's full name in the mapping, and list it among its reader's inputs.";
  return gap('TABLE_AMBIGUOUS', subject, `${what} could be ${names}, and none was chosen.`, remedy);
}

export function orderUnknown({ run, output }: Write): Gap {
  const message = `${runName(run)} both uses and writes ${output.table}, and its events do not say in which order. The trace takes the version that it wrote.`;
  return gap('READ_ORDER_UNKNOWN', output.table, message, 'Emit one run for each table that is written.');
}

export function startUnknown(reader: Run, table: string): Gap {
  const message = `The start of ${runName(reader)} is not recorded, so it may have read an earlier version of ${table}. The trace takes the last before its first event.`;
  return gap('READ_TIME_UNKNOWN', table, message, 'Emit a START event for every run, and supply it.');
}

export function writtenThroughView({ run, output }: Write): Gap {
  const message = `${runName(run)} wrote to ${output.table}, which had been defined as a view. What that did to the tables under it is not in the trace.`;
  return gap('WRITE_UNACCOUNTED', output.table, message, 'Write to the table itself, and emit it as the output.');
}

export function leftEmpty({ run, output }: Write): Gap {
  const message = `${runName(run)} filled ${output.table} and then emptied it. The rows that were read came from a write that is not recorded, or there were none.`;
  return gap('WRITE_UNACCOUNTED', output.table, message, 'Supply the events of every run that writes the table.');
}
