import type { OpenBundle } from '../../bundle/open-bundle.js';
import type { ApiDiff } from '../../format/generated/types.js';
import { streamDiff } from '../../questions/diff/diff.js';
import { type Paging, pageOf } from '../paging.js';

/** A page of changes with the paths and SQL that they refer to. The counts and gaps are of the whole comparison. */
export async function diffPage(first: OpenBundle, second: OpenBundle, paging: Paging): Promise<ApiDiff> {
  const { before, after, changes: all, rest } = await streamDiff(first, second);
  const changes = all[Symbol.asyncIterator]();
  // Without `return`, the end of the page leaves the comparison open, to be counted to its end.
  const open = { [Symbol.asyncIterator]: () => ({ next: () => changes.next() }) };
  const { items, next } = await pageOf(open, [first.id, second.id], paging);
  while (!(await changes.next()).done);
  const whole = rest();
  const pathIds = new Set(items.map(({ path }) => path));
  const paths = whole.paths.filter(({ id }) => pathIds.has(id));
  const sqlIds = new Set(paths.flatMap(({ sql }) => sql));
  return {
    diff: { before, after, changes: items, ...whole, paths, sql: whole.sql.filter(({ id }) => sqlIds.has(id)) },
    next,
  };
}
