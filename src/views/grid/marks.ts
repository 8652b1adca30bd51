import { capitalised } from '../../base/wording.js';
import type { FactDetail, LineageStatus, QualityEvidence } from '../../format/generated/types.js';
import { checksStatus } from '../sections/checks.js';
import { lineageStatus, NOT_MAPPED, reconciliationOf, type Status, status, type Tone } from '../statuses.js';

/** A status as a letter and a sign, so that it is read without colour. */
export interface Mark extends Status {
  letter: string;
  sign: string;
}

/** What the marks of one fact are made from. Without its trace, they say that it was not read. */
export interface MarkedEvidence {
  detail: Pick<FactDetail, 'mart_source' | 'validator_messages'>;
  trace: { lineage_status: LineageStatus; quality_evidence: QualityEvidence } | undefined;
}

const SIGNS: Record<Tone, string> = { good: '✓', warn: '!', bad: '✕', none: '–' };
const NOT_READ = status('none', 'Not shown here');

export const MARK_LEGEND = {
  letters: [
    { letter: 'T', text: 'traced to its sources' },
    { letter: 'R', text: 'reconciled with the mart' },
    { letter: 'C', text: 'checked' },
  ],
  signs: [
    { ...status('good', 'yes'), sign: SIGNS.good },
    { ...status('warn', 'incomplete or doubtful'), sign: SIGNS.warn },
    { ...status('bad', 'failed'), sign: SIGNS.bad },
    { ...status('none', 'not shown by the evidence'), sign: SIGNS.none },
  ],
};

const mark = (letter: string, { tone, text }: Status): Mark => ({ letter, sign: SIGNS[tone], tone, text });

/** What the validator said against the fact itself outweighs the checks on its path. */
function checked({ detail, trace }: MarkedEvidence): Status {
  const onPath = trace ? checksStatus(trace.quality_evidence) : NOT_READ;
  const outcomes = detail.validator_messages.map(({ outcome }) => outcome);
  if (outcomes.includes('failed') || outcomes.includes('errored')) return status('bad', 'failed validation');
  const isDoubted = outcomes.some((outcome) => outcome !== 'passed');
  return isDoubted && onPath.tone !== 'bad' ? status('warn', 'the validator remarked on it') : onPath;
}

/** Whether a fact is traced, reconciled and checked. */
export function marksOf(evidence: MarkedEvidence): [traced: Mark, reconciled: Mark, checked: Mark] {
  const { detail, trace } = evidence;
  const traced = trace ? lineageStatus(trace.lineage_status) : NOT_READ;
  const checks = checked(evidence);
  return [
    mark('T', detail.mart_source ? traced : NOT_MAPPED),
    mark('R', reconciliationOf(detail.mart_source)),
    mark('C', status(checks.tone, capitalised(checks.text))),
  ];
}

/** "Lineage: Traced. Mart: Exact. Checks: 3 passed." */
export function marksText([traced, reconciled, checks]: readonly Mark[]): string {
  return `Lineage: ${traced?.text}. Mart: ${reconciled?.text}. Checks: ${checks?.text}.`;
}
