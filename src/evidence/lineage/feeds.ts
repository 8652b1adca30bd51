import { addTo, distinct } from '../../base/collections.js';
import { datasetKey } from '../trace-path.js';
import type { LineageNode } from './graph.js';

/** Gives the files that one table was loaded from, and whose names differ only in their numbers, one name as a feed. */
export function nameFeeds(nodes: readonly LineageNode[]): void {
  const patternOf = ({ table }: LineageNode): string => table.replace(/\d+(?:[_/.-]\d+)*/g, '*');
  const feeds = new Map<string, LineageNode[]>();
  for (const node of nodes)
    for (const input of node.inputs.values())
      if (input.origin === 'file') addTo(feeds, `${datasetKey(node)}\0${input.namespace}\0${patternOf(input)}`, input);
  for (const files of feeds.values())
    if (distinct(files.map(datasetKey)).length > 1) for (const file of files) file.feed = patternOf(file);
}
