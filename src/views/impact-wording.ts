import { compareText } from '../base/json.js';
import { counted, joined, listed } from '../base/wording.js';
import type { Impact, ImpactBundle } from '../format/generated/types.js';
import { tableOrColumnName } from '../format/lineage-wording.js';

export const BEYOND_ORIGINS = 'Each trace ends at its recorded origins. What feeds those is not searched.';

/** The cells of which nothing is known, beside those that depend on the dataset or may come from it. */
export function untracedCells({
  cells,
  possible,
  undetermined,
}: Pick<ImpactBundle, 'cells' | 'possible' | 'undetermined'>): string[] {
  const listed = new Set([...cells, ...possible].map(({ cell }) => cell));
  return undetermined.filter((cell) => !listed.has(cell));
}

/** The affected bundles, then those with cells that may come from it, then the rest. The latest filings lead each. */
export function affectedFirst(bundles: readonly ImpactBundle[]): ImpactBundle[] {
  const rank = ({ cells, possible }: ImpactBundle): number => (cells.length > 0 ? 2 : Number(possible.length > 0));
  return bundles.toSorted(
    (a, b) =>
      rank(b) - rank(a) ||
      compareText(b.reference_date, a.reference_date) ||
      compareText(a.entity, b.entity) ||
      compareText(a.module, b.module) ||
      Number(b.current) - Number(a.current) ||
      b.version - a.version,
  );
}

export function feedText({ dataset }: Impact): string | null {
  return dataset?.feed ? `Taken as one feed: ${listed(dataset.feed, 12)}.` : null;
}

/** The answer in a sentence or two. A count of affected bundles never stands without that of the doubtful ones. */
export function impactVerdict({ query, dataset, bundles, bundles_searched, gaps, problems = [] }: Impact): string {
  const leftOut = problems.length > 0 ? ', which leave out the series that cannot be read' : '';
  const searched = `${counted(bundles_searched, 'bundle')} searched${leftOut}`;
  if (!dataset) return `Not known: ${tableOrColumnName(query)} is on no recorded path in the ${searched}.`;
  const affected = bundles.filter(({ cells }) => cells.length > 0).length;
  const doubtful = bundles.filter(({ undetermined }) => undetermined.length > 0).length;
  const starts = gaps.flatMap(({ code, subject }) => (code === 'LINEAGE_STARTS_LATER' ? subject : []));
  return joined(
    [
      `Cells depend on ${tableOrColumnName(dataset)} in ${affected} of the ${searched}.`,
      doubtful > 0 && `In ${doubtful}, the dependence of some cells is unknown.`,
      starts.length > 0 && `The lineage of some starts further down: ask for ${listed(starts)} too.`,
    ],
    ' ',
  );
}
