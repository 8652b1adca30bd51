import type { Impact, ImpactBundle } from '../../format/generated/types.js';
import { type ImpactQuery, impactOf } from '../../questions/impact/impact.js';
import { type Paging, pageOf } from '../paging.js';
import type { Given } from '../parameters.js';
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

export function impactQuery(given: Given): ImpactQuery {
  const [column, entity, module, from, to] = IMPACT_FILTERS.map(given.maybe);
  return { table: given.one('table'), column, entity, module, from, to };
}

export function askImpact({ archive, given }: Question): Promise<Impact> {
  return impactOf(archive, impactQuery(given));
}

/** What a cursor into the answer is tied to. */
export function impactSource({ query, dataset, bundles }: Impact): unknown {
  return [query, dataset, bundles.map(({ bundle_id }) => bundle_id)];
}

/** A page of the affected bundles. One with more than `cells` in either list recurs with the rest. */
export async function impactPage(
  question: Question,
  paging: Paging & { cells: number },
): Promise<{ whole: Impact; bundles: ImpactBundle[]; next: string | null }> {
  const whole = await askImpact(question);
  const { items, next } = await pageOf(pieces(whole.bundles, paging.cells), impactSource(whole), paging);
  return { whole, bundles: items, next };
}
