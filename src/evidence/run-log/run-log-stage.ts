import { distinct, distinctValues, groupsOf } from '../../base/collections.js';
import { add } from '../../base/decimal.js';
import type { RunLogStage } from '../../format/generated/types.js';
import type { DatasetName } from '../trace-path.js';
import type { RunLogRow } from './run-log.js';

function stated<Column extends keyof RunLogRow>(rows: readonly RunLogRow[], column: Column) {
  return distinct(rows.map((row) => row[column])).filter((value) => value !== null);
}

function rejectionsIn(rows: readonly RunLogRow[]): RunLogStage['rejections'] {
  return distinctValues(
    rows.flatMap((row) => (row.rows_rejected ? { rows: row.rows_rejected, reason: row.rejection_reason } : [])),
  );
}

function disagrees(rows: readonly RunLogRow[]): boolean {
  const rejections = rejectionsIn(rows);
  return (
    (['row_count', 'control_total', 'source_sha256'] as const).some((column) => stated(rows, column).length > 1) ||
    new Set(rejections.map(({ reason }) => reason)).size < rejections.length
  );
}

/** Null unless every part gives a figure: a sum of some parts would pass for the whole. */
function sumOf<T>(parts: readonly (readonly T[])[], plus: (a: T, b: T) => T): T | null {
  return parts.every((figures) => figures.length === 1) ? parts.flat().reduce((a, b) => plus(a, b)) : null;
}

/**
 * One table's rows as one stage. Rows for different source files are added up; rows for the same file list further
 * reasons for rejection, and must otherwise agree. Undefined where they do not.
 */
export function stageOf({ namespace, table }: DatasetName, rows: readonly RunLogRow[]): RunLogStage | undefined {
  const bySource = groupsOf(rows, (row) => row.source_location ?? '');
  // A row without a file, beside rows with one, speaks for the whole table.
  const whole = bySource.get('');
  const parts =
    whole && stated(whole, 'row_count').length > 0
      ? [whole]
      : [...bySource].flatMap(([file, part]) => (file || bySource.size === 1 ? [part] : []));
  if ([...bySource.values()].some(disagrees)) return undefined;
  const rejections = (whole && rejectionsIn(whole).length > 0 ? [whole] : [...bySource.values()]).flatMap(rejectionsIn);
  const sources = rows.map((row) => ({
    location: row.source_location,
    version: row.source_version,
    sha256: row.source_sha256,
  }));
  return {
    namespace,
    table,
    run_id: stated(rows, 'run')[0] ?? null,
    row_count: sumOf(
      parts.map((part) => stated(part, 'row_count')),
      (a, b) => a + b,
    ),
    rows_rejected:
      stated(rows, 'rows_rejected').length > 0 ? rejections.reduce((sum, { rows }) => sum + rows, 0) : null,
    rejections,
    control_total: sumOf(
      parts.map((part) => stated(part, 'control_total')),
      add,
    ),
    sources: distinctValues(sources.filter((source) => Object.values(source).some(Boolean))),
    at: stated(rows, 'time').sort().at(-1) ?? null,
    change: null,
    lines: rows.map(({ line }) => line).sort((a, b) => a - b),
  };
}
