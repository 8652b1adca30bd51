import { distinct, groupsOf } from '../../base/collections.js';
import { compareText } from '../../base/json.js';
import { counted, listed } from '../../base/wording.js';
import type { OpenBundle } from '../../bundle/open-bundle.js';
import type { BundleSummary, DiffIndicator, DiffSide, DiffUnseen } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { type Gap, gap } from '../../format/notices.js';
import { type AnswerSource, StoredAnswers } from '../../format/stored-answers.js';
import { cellsNamed } from '../search/named-cells.js';
import { noCellNamed } from '../trace/find-cells.js';
import { Comparison, type DiffStream } from './comparison.js';
import type { Both } from './table-change.js';

export function sideOf(
  { id, info }: OpenBundle,
  { entity, module, reference_date, filing, reason }: BundleSummary,
): DiffSide {
  return {
    bundle_id: id,
    entity,
    module,
    reference_date,
    version: info.version,
    kind: info.kind,
    filing_sha256: filing.sha256,
    entry_point: filing.entry_point,
    module_version: filing.module_version,
    stated_reason: reason,
    member: MEMBERS.summary,
  };
}

function taxonomyDiffers({ filing: before }: BundleSummary, { filing: after }: BundleSummary): boolean | null {
  // XML names the module's schema, and CSV its JSON twin.
  const [a, b] = [before, after].map(({ entry_point }) => entry_point?.replace(/^\w+:\/\/|\.(xsd|json)$/gi, ''));
  if (before.module_version && after.module_version && before.module_version !== after.module_version) return true;
  return a && b ? a !== b : null;
}

function indicatorChanges(before: BundleSummary, after: BundleSummary): DiffIndicator[] {
  const indicators = ({ filing }: BundleSummary) => new Map(Object.entries(filing.filing_indicators));
  const [a, b] = [indicators(before), indicators(after)];
  return distinct([...a.keys(), ...b.keys()])
    .sort(compareText)
    .map((template) => ({ template, before: a.get(template) ?? null, after: b.get(template) ?? null }))
    .filter((indicator) => indicator.before !== indicator.after);
}

const hasGap = ({ gaps }: BundleSummary, code: string): boolean => gaps.some((one) => one.code === code);
const lacksTables = (summary: BundleSummary): boolean => hasGap(summary, 'TAXONOMY_LACKS_TABLE');

function cellGaps(side: 'before' | 'after', summary: BundleSummary): Gap[] {
  if (summary.coverage.facts_without_cell === 0 && !hasGap(summary, 'CELL_NOT_VERIFIED') && !lacksTables(summary))
    return [];
  const message = `The bundle "${side}" lacks the taxonomy to give every fact its cells. Such facts are matched by datapoint, or by concept and dimensions, so a redefined cell shows as removed and added.`;
  return [gap('COMPARED_WITHOUT_CELLS', side, message, 'Supplement that bundle with its taxonomy.')];
}

function seriesGaps(before: BundleSummary, after: BundleSummary): Gap[] {
  return (['entity', 'module'] as const)
    .filter((part) => before[part] !== after[part])
    .map((part) => {
      const message = `The bundles are not of one ${part}: ${before[part]} is compared with ${after[part]}.`;
      return gap('SERIES_DIFFER', part, message, 'Check that these are the bundles you meant.');
    });
}

function unseenGaps(unseen: Iterable<DiffUnseen>): Gap[] {
  const byReason = groupsOf(unseen, ({ reason }) => reason);
  const tables = (reason: DiffUnseen['reason']) => listed((byReason.get(reason) ?? []).map(({ table }) => table));
  const gaps: Gap[] = [];
  if (byReason.has('values_removed')) {
    const message = `Constant values were removed from the SQL of ${tables('values_removed')} before it was stored, so a change in them does not show.`;
    gaps.push(gap('SQL_VALUES_NOT_COMPARED', 'SQL', message, 'Compare the two versions of the code itself.'));
  }
  if (byReason.has('seed_without_checksum')) {
    const message = `A bundle has no checksum of ${tables('seed_without_checksum')}, so a change in such a seed does not show.`;
    const remedy = 'Supplement it with the dbt folder of the run that loaded the seed, under `lineage.dbt`.';
    gaps.push(gap('SEEDS_NOT_COMPARED', 'seeds', message, remedy));
  }
  return gaps;
}

/** The addresses of the cells that were asked about. It is enough that one bundle has filed each. */
async function addressesOf(
  texts: readonly string[],
  bundles: Both<AnswerSource>,
  later: BundleSummary,
): Promise<Set<string>> {
  const directories = await Promise.all(
    bundles.map((bundle) => new StoredAnswers(bundle).document(MEMBERS.cells, 'cell-directory')),
  );
  const cells = directories.flatMap((directory) => directory.cells);
  const named = texts.flatMap((text) => {
    const found = cellsNamed(text.trim(), cells);
    if (found.length === 0) throw noCellNamed(text, cells, later);
    return found;
  });
  return new Set(named.map(({ address }) => address));
}

function comparisonGaps({ keyedByLine, unproven, unseen }: Comparison): Gap[] {
  const gaps: Gap[] = [];
  if (keyedByLine) {
    const message =
      'Without the taxonomy the keys of an open table are unknown, so its rows are told apart only by their line.';
    gaps.push(gap('COMPARED_BY_LINE', 'open tables', message, 'Supplement the bundle with its taxonomy.'));
  }
  if (unproven > 0) {
    const message = `For ${counted(unproven, 'fact')} with the same value, the evidence does not show whether the logic changed.`;
    const remedy = 'Trace such a cell in both bundles to see what is missing.';
    gaps.push(gap('LOGIC_NOT_COMPARED', 'unchanged facts', message, remedy));
  }
  return [...gaps, ...unseenGaps(unseen.values())];
}

/** Compares two filings, which need not be sealed. */
export async function compareFilings(
  [first, second]: Both<AnswerSource>,
  cells: readonly string[] = [],
): Promise<Pick<DiffStream, 'changes' | 'rest'> & { summaries: Both<BundleSummary> }> {
  const summaryOf = (source: AnswerSource) => new StoredAnswers(source).document(MEMBERS.summary, 'summary');
  const summaries = await Promise.all([summaryOf(first), summaryOf(second)]);
  const [before, after] = summaries;
  const lacking = [...cellGaps('before', summaries[0]), ...cellGaps('after', summaries[1])];
  const comparison = new Comparison({
    bundles: [first, second],
    referenceDates: [before.reference_date, after.reference_date],
    taxonomy: taxonomyDiffers(before, after),
    lacksTables: [lacksTables(summaries[0]), lacksTables(summaries[1])],
  });
  const addresses = cells.length > 0 ? await addressesOf(cells, [first, second], summaries[1]) : undefined;
  return {
    summaries,
    changes: comparison.changes(lacking.length > 0, addresses),
    rest: () => ({
      ...comparison.totals(),
      filing_indicators: indicatorChanges(...summaries),
      gaps: [...seriesGaps(before, after), ...lacking, ...comparisonGaps(comparison)],
    }),
  };
}

/** With `cells`, each written as for `trace`, the changes, counts and paths are of those cells only. */
export async function streamDiff(
  first: OpenBundle,
  second: OpenBundle,
  cells: readonly string[] = [],
): Promise<DiffStream> {
  const { summaries, ...stream } = await compareFilings([first, second], cells);
  return { before: sideOf(first, summaries[0]), after: sideOf(second, summaries[1]), ...stream };
}
