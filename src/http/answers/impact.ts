import type { Impact, ImpactBundle } from '../../format/generated/types.js';
import { impactOf } from '../../questions/impact/impact.js';
import { type Paging, pageOf } from '../paging.js';
import type { Question } from '../route.js';

export const IMPACT_FILTERS = ['column', 'entity', 'module', 'from', 'to'] as const;

function* pieces(bundles: readonly ImpactBundle[], size: number): Iterable<ImpactBundle> {
  for (const bundle of bundles) {
    const { cells, possible, undetermined } = bundle;
    for (let at = 0; at < Math.max(cells.length, undetermined.length); at += size) {
      const names = undetermined.slice(at, at + size);
      const named = new Set(names);
      const possibleHere = possible.filter(({ cell }) => named.has(cell));
      yield { ...bundle, cells: cells.slice(at, at + size), possible: possibleHere, undetermined: names };
    }
  }
}

/** A page of the affected bundles. One with more than `cells` in either list recurs with the rest. */
export async function impactPage(
  { archive, given }: Question,
  paging: Paging & { cells: number },
): Promise<{ whole: Impact; bundles: ImpactBundle[]; next: string | null }> {
  const [column, entity, module, from, to] = IMPACT_FILTERS.map(given.maybe);
  const whole = await impactOf(archive, { table: given.one('table'), column, entity, module, from, to });
  const source = [whole.query, whole.dataset, whole.bundles.map(({ bundle_id }) => bundle_id)];
  const { items, next } = await pageOf(pieces(whole.bundles, paging.cells), source, paging);
  return { whole, bundles: items, next };
}
