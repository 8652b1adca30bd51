import { groupsOf } from '../../../base/collections.js';
import { compareText } from '../../../base/json.js';
import { lineageCaveat, seriesName } from '../../../format/bundle-info.js';
import type { ImpactBundle } from '../../../format/generated/types.js';
import type { ImpactSearch, SearchedBundle } from '../../../questions/impact/impact.js';

type Found = Pick<ImpactBundle, 'cells' | 'possible' | 'undetermined'>;

/** What was sent to the supervisor once. Its supplements are no further filings, and the last has the best evidence. */
export interface Filing extends SearchedBundle, Found {
  outcome: 'depends' | 'doubtful' | 'clear';
  /** Whether the release that sealed it could miss a source. */
  isLoose: boolean;
  /** The earlier versions of it that list a cell which the last does not. */
  contradicted: number[];
}

const NOTHING: Found = { cells: [], possible: [], undetermined: [] };

function filingOf(versions: [SearchedBundle, ...SearchedBundle[]], found: ReadonlyMap<string, Found>): Filing {
  const last = versions.at(-1) ?? versions[0];
  const { cells, possible, undetermined } = found.get(last.id) ?? NOTHING;
  const listed = new Set([...cells.map(({ cell }) => cell), ...undetermined]);
  const listsMore = ({ id }: SearchedBundle) => found.get(id)?.cells.some(({ cell }) => !listed.has(cell));
  const isLoose = lineageCaveat(last.info) !== null;
  const isDoubtful = undetermined.length > 0 || last.laterStarts.length > 0 || isLoose;
  const otherwise = isDoubtful ? 'doubtful' : 'clear';
  return {
    ...last,
    cells,
    possible,
    undetermined,
    outcome: cells.length > 0 ? 'depends' : otherwise,
    isLoose,
    contradicted: versions.filter(listsMore).map(({ info }) => info.version),
  };
}

/** The filings of each report, that is of each entity, module and reference date, in the order in which they were sent. */
export function searchedReports({ impact, searched }: ImpactSearch): [Filing, ...Filing[]][] {
  const found = new Map(impact.bundles.map((bundle) => [bundle.bundle_id, bundle]));
  const versions = groupsOf(searched, ({ info }) => `${seriesName(info.series)} ${info.filingSha256}`);
  const filings = [...versions.values()].map((own) => filingOf(own, found));
  const reports = [...groupsOf(filings, ({ info }) => seriesName(info.series)).values()];
  return reports.map((own) => own.sort((a, b) => compareText(a.info.submittedAt, b.info.submittedAt)));
}

export const hasOutcome = (outcome: Filing['outcome']) => (report: readonly Filing[]) =>
  report.some((filing) => filing.outcome === outcome);
