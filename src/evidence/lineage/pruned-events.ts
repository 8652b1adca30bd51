import { distinct } from '../../base/collections.js';
import { listed } from '../../base/wording.js';
import { type Gap, gap } from '../../format/notices.js';
import { datasetKey } from '../trace-path.js';
import type { LineageNode } from './graph.js';
import type { Lineage } from './resolve.js';

const readKeys = (node: LineageNode): string[] => node.reads.map(({ at }) => `${datasetKey(node)}\0${at}`);

/**
 * A bundle keeps only the events that its own lineage needed. If a supplement makes a table be read at another time,
 * as a manifest does that reveals a view, the right run may not be among them.
 */
export function prunedEventGaps(before: Lineage, now: Lineage): Gap[] {
  const settled = new Set(before.nodes.flatMap(readKeys));
  const stored = new Set(before.history.runs.map(({ id }) => id));
  const unsure = now.nodes.filter(
    (node) => node.write && stored.has(node.write.run.id) && readKeys(node).some((key) => !settled.has(key)),
  );
  if (unsure.length === 0) return [];
  const tables = listed(distinct(unsure.map(({ table }) => table)));
  const message = `The new evidence changes when ${tables} was read, and the earlier bundle kept only the runs that it needed. The trace may name the wrong run.`;
  const remedy = "Name all the pipeline's events under `lineage.events` in a supplement.";
  return [gap('EVENTS_PRUNED', 'lineage', message, remedy)];
}
