import { distinct } from '../../base/collections.js';
import { hasResults } from '../../evidence/checks/interpret-checks.js';
import { LISTED_SOURCES, SOURCES } from '../../evidence/sources.js';
import type { EvidenceKind, EvidenceState, SourceRole } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { type Gap, gap } from '../../format/notices.js';
import type { Interpretation } from './interpret.js';

const EMPTY_MAPPING = {
  message: 'The mapping has no entry, so no fact is tied to a mart column.',
  remedy: 'Add its entries. A line that begins with # is a comment.',
};

export function evidenceStates({ collection, checks, mapping }: Interpretation): EvidenceState[] {
  const { files, gaps, statements, required_evidence } = collection;
  // A file can be supplied and hold none of the evidence: a manifest has no result, and comments map nothing.
  const holdsAny: Partial<Record<EvidenceKind, boolean>> = {
    validation: hasResults(checks.summary.reports),
    mapping: mapping.entries.length > 0,
  };
  return LISTED_SOURCES.map(({ kind, isStated }) => {
    const isOfKind = ({ role }: { role: SourceRole }) => role === kind || (role === 'dbt' && kind === 'lineage');
    const members = isStated?.(statements)
      ? [MEMBERS.collection]
      : distinct(files.filter(isOfKind).map(({ member }) => member));
    const present = holdsAny[kind] ?? members.length > 0;
    const failed = gaps.some(isOfKind);
    const state = present ? (failed ? 'partly_supplied' : 'supplied') : failed ? 'unavailable' : 'not_supplied';
    return { kind, state, required: required_evidence.includes(kind), members };
  });
}

export function absenceGaps(states: readonly EvidenceState[]): Gap[] {
  return states
    .filter(({ state, required }) => required && state === 'not_supplied')
    .map(({ kind, members }) => {
      const isEmptyMapping = kind === 'mapping' && members.length > 0;
      const { message, remedy } = isEmptyMapping ? EMPTY_MAPPING : SOURCES[kind].listing.absent;
      return gap('EVIDENCE_NOT_SUPPLIED', kind, message, remedy);
    });
}
