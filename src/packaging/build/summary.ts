import { filesOf } from '../../evidence/evidence-set.js';
import type { BundleSummary, Coverage, DirectoryCell } from '../../format/generated/types.js';
import type { Remarks } from '../../format/notices.js';
import { evidenceStates } from './evidence-states.js';
import type { Interpretation } from './interpret.js';
import type { MappedKind } from './mapped-kinds.js';
import type { FiledFacts } from './read-facts.js';

/** A cell counts as mapped or traced only if all its facts are. */
function coverageOf(cells: readonly DirectoryCell[], kinds: readonly MappedKind[]): Coverage {
  const addresses = (test: (cell: DirectoryCell) => boolean): number =>
    new Set(cells.filter(test).map(({ address }) => address)).size;
  const facts = (test: (kind: MappedKind) => boolean): number =>
    kinds.reduce((sum, kind) => sum + (kind.primary && test(kind) ? kind.facts : 0), 0);
  const all = addresses(() => true);
  // A fact that falls in two cells is mapped if either is.
  const mappedElsewhere = new Set(
    kinds.flatMap(({ entry, cells: own }) => (entry && own.length > 1 ? own.join() : [])),
  );
  const isMapped = (kind: MappedKind): boolean => kind.entry !== null || mappedElsewhere.has(kind.cells.join());
  return {
    cells: all,
    cells_mapped: all - addresses(({ mapped }) => !mapped),
    cells_traced: all - addresses(({ lineage_status }) => lineage_status !== 'traced'),
    facts_mapped: facts(isMapped),
    facts_unmapped: facts((kind) => !isMapped(kind)),
    facts_without_cell: facts(({ basis }) => basis === null),
  };
}

export function bundleSummary(
  facts: FiledFacts,
  evidence: Interpretation,
  cells: readonly DirectoryCell[],
  { gaps, findings }: Remarks,
): BundleSummary {
  const { statements } = evidence.collection;
  const attachments = filesOf(evidence.collection, 'attachments').flatMap(
    ({ name, member, original_sha256: sha256 }) => (sha256 ? { name, member, sha256 } : []),
  );
  return {
    entity: facts.series.entity,
    module: facts.series.module,
    reference_date: facts.series.referenceDate,
    submission_id: statements.submission_id,
    reason: statements.reason,
    status: gaps.length === 0 ? 'complete' : 'partial',
    filing: facts.filing,
    facts: facts.count,
    coverage: coverageOf(cells, facts.kinds),
    evidence: evidenceStates(evidence),
    ...(attachments.length > 0 && { attachments }),
    gaps,
    findings,
  };
}
