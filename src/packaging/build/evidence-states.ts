import { distinct } from '../../base/collections.js';
import type { EvidenceKind, EvidenceState } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { type Gap, gap } from '../../format/notices.js';
import type { Interpretation } from './interpret.js';

/** For each kind of evidence, what its absence costs and how to supply it. */
const KINDS: Record<EvidenceKind, [absence: string, remedy: string]> = {
  taxonomy: ['No taxonomy was supplied, so facts have no verified cell', 'Name its packages under `taxonomy`'],
  mapping: ['No mapping was supplied, so no fact is tied to a mart column', 'Name one under `mapping`'],
  mart_values: ['No mart values were supplied, so no fact is reconciled', 'Name them under `mart_values`'],
  lineage: ['No lineage events were supplied', 'Name event files under `lineage.events`, or set MARQUEZ_URL'],
  validation: ['No validation report was supplied', 'Name the reports under `validation`'],
  glossary: ['No glossary was supplied', 'Name its export under `glossary`, or set OPENMETADATA_URL'],
  policies: ['No access policies were supplied', 'Name a Ranger export under `policies`'],
  run_log: ['No run log was supplied', 'Name it under `run_log`'],
  adjustments: [
    'Manual adjustments were neither listed nor declared none',
    'Name a register under `adjustments`, or write `none`',
  ],
  approvals: ['No approval was supplied', 'List them under `approvals`'],
  receipt: ["The supervisor's receipt was not supplied", 'Add it under `receipt` with a `supplements` request'],
};

export function evidenceStates({ collection, checks }: Interpretation): EvidenceState[] {
  const { files, gaps, statements, required_evidence } = collection;
  // A dbt manifest holds no result. An assertion among the events is one, but adds no gap if it is about other data.
  const hasResults = checks.summary.reports.some(
    ({ tool, relevance }) => tool !== 'openlineage' || relevance === 'applies',
  );
  return (Object.keys(KINDS) as EvidenceKind[]).map((kind) => {
    const stated =
      (kind === 'approvals' && statements.approvals.length > 0) ||
      (kind === 'adjustments' && statements.no_adjustments);
    const members = stated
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
    .map(({ kind }) => gap('EVIDENCE_NOT_SUPPLIED', kind, `${KINDS[kind][0]}.`, `${KINDS[kind][1]}.`));
}
