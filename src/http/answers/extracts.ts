import { type ExtractEntry, extractRow, listExtracts } from '../../archive/extracts.js';
import type { Store } from '../../base/storage-ports.js';
import type { Problem } from '../../bundle/problems.js';
import type { ExtractRow } from '../../format/generated/types.js';
import { type Paging, pageMadeOf } from '../paging.js';
import type { Given } from '../parameters.js';

export const EXTRACT_FILTERS = ['entity', 'module', 'from', 'to'] as const;

/** The recorded extracts, the last one first. */
export async function extractsPage(
  archive: Store,
  given: Given,
  paging: Paging,
): Promise<{ extracts: ExtractRow[]; problems: Problem[]; next: string | null }> {
  const filter = Object.fromEntries(EXTRACT_FILTERS.map((name) => [name, given.maybe(name)]));
  const { extracts, problems } = await listExtracts(archive, filter);
  const ids = extracts.map(({ id }) => id);
  const { items, next } = await pageMadeOf<ExtractEntry, ExtractRow>(extracts.toReversed(), ids, paging, extractRow);
  return { extracts: items, problems, next };
}
