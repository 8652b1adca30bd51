import { type Gap, gap } from '../../format/notices.js';
import type { LineageNode } from './graph.js';
import type { NodeColumns } from './node-columns.js';
import type { PinnedColumn, PinnedColumns } from './pinned-columns.js';

export function lostProducer(node: LineageNode): Gap[] {
  if (node.write || node.origin || node.declared.length > 0) return [];
  // Such a gap names the run that may have written it, and a better remedy.
  if (node.gaps.some(({ code }) => code === 'TABLE_NAME_NEAR')) return [];
  const message = `No completed run is recorded as writing ${node.table} before it was read. Its events may be lost.`;
  const remedy = node.isMart
    ? "Supply the events of that run and those upstream of it, or dbt's own files as `lineage.dbt`."
    : "Supply the events of that run and those upstream of it. If the data starts here, name dbt's target folder under `lineage.dbt`, or list the table under `origins` in the mapping.";
  return [gap('PRODUCER_UNKNOWN', node.table, message, remedy)];
}

/** `select *` passes on any name, so a mistyped column would be traced all the way. */
export function unconfirmedColumn(path: readonly PinnedColumn[], columns: NodeColumns): Gap[] {
  const [mart] = path;
  if (mart?.hop?.basis !== 'parsed' || mart.column === null) return [];
  const name = mart.column.toLowerCase();
  const confirms = ({ node, column, hop }: PinnedColumn): boolean =>
    column?.toLowerCase() === name && ((hop !== null && hop.basis !== 'parsed') || columns.has(node, name));
  if (path.some(confirms)) return [];
  const message = `No SQL, schema or catalog names the column ${mart.column}. It is followed through \`select *\` on the mapping's word alone.`;
  const remedy = "Check its spelling, and supply dbt's catalog or a schema facet.";
  return [gap('COLUMN_UNCONFIRMED', `${mart.node.table}.${mart.column}`, message, remedy)];
}

/** Views and declared hops can lead back to themselves, and so to no origin. */
export function circularHops(path: readonly PinnedColumn[], places: PinnedColumns): Gap[] {
  const readers = new Map<PinnedColumn, number>();
  for (const place of path)
    for (const input of places.inputsOf(place)) readers.set(input, (readers.get(input) ?? 0) + 1);
  // Taking away each place that nothing reads leaves only those in a circle and upstream of it.
  const unread = path.filter((place) => !readers.has(place));
  for (const place of unread) {
    for (const input of places.inputsOf(place)) {
      const left = (readers.get(input) ?? 0) - 1;
      readers.set(input, left);
      if (left === 0) unread.push(input);
    }
  }
  const caught = path.find((place) => (readers.get(place) ?? 0) > 0);
  if (!caught) return [];
  const message = `The recorded and declared hops lead from ${caught.node.table} round in a circle.`;
  const remedy = 'Correct the declared hops, or emit one run for each table.';
  return [gap('LINEAGE_CIRCULAR', caught.node.table, message, remedy)];
}
