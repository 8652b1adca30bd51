import { distinct } from '../../base/collections.js';
import { hasResults } from '../../evidence/checks/interpret-checks.js';
import { LISTED_SOURCES, SOURCES } from '../../evidence/sources.js';
import type { EvidenceState, SourceRole } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { type Gap, gap } from '../../format/notices.js';
import type { Interpretation } from './interpret.js';

export function evidenceStates({ collection, checks }: Interpretation): EvidenceState[] {
  const { files, gaps, statements, required_evidence } = collection;
  return LISTED_SOURCES.map(({ kind, isStated }) => {
    const isOfKind = ({ role }: { role: SourceRole }) => role === kind || (role === 'dbt' && kind === 'lineage');
    const members = isStated?.(statements)
      ? [MEMBERS.collection]
      : distinct(files.filter(isOfKind).map(({ member }) => member));
    const present = kind === 'validation' ? hasResults(checks.summary.reports) : members.length > 0;
    const failed = gaps.some(isOfKind);
    const state = present ? (failed ? 'partly_supplied' : 'supplied') : failed ? 'unavailable' : 'not_supplied';
    return { kind, state, required: required_evidence.includes(kind), members };
  });
}

export function absenceGaps(states: readonly EvidenceState[]): Gap[] {
  return states
    .filter(({ state, required }) => required && state === 'not_supplied')
    .map(({ kind }) => {
      const { message, remedy } = SOURCES[kind].listing.absent;
      return gap('EVIDENCE_NOT_SUPPLIED', kind, message, remedy);
    });
}
