import { distinct } from '../../base/collections.js';
import { LISTED_SOURCES, SOURCES } from '../../evidence/sources.js';
import type { EvidenceState } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { type Gap, gap } from '../../format/notices.js';
import type { Interpretation } from './interpret.js';

export function evidenceStates({ collection, checks }: Interpretation): EvidenceState[] {
  const { files, gaps, statements, required_evidence } = collection;
  // A dbt manifest holds no result. An assertion among the events is one, but adds no gap if it is about other data.
  const hasResults = checks.summary.reports.some(
    ({ tool, relevance }) => tool !== 'openlineage' || relevance === 'applies',
  );
  return LISTED_SOURCES.map(({ kind, isStated }) => {
    const members = isStated?.(statements)
      ? [MEMBERS.collection]
      : distinct(files.filter(({ role }) => role === kind).map(({ member }) => member));
    const present = kind === 'validation' ? hasResults : members.length > 0;
    const failed = gaps.some(({ role }) => role === kind);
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
