import { approvalEvidence } from '../../evidence/sign-off/approvals.js';
import { receiptEvidence } from '../../evidence/sign-off/receipt.js';
import type { TraceCommon } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { mergeRemarks } from '../../format/notices.js';
import { absenceGaps, evidenceStates } from './evidence-states.js';
import type { Interpretation } from './interpret.js';
import { NoticeList } from './notice-list.js';
import type { FiledFacts } from './read-facts.js';
import { anchorGaps } from './snapshot.js';

/** What every answer from the bundle repeats. */
export function commonAnswer(evidence: Interpretation, { filing, series, ofWhole }: FiledFacts): TraceCommon {
  const { statements, files, gaps } = evidence.collection;
  const approvals = approvalEvidence({
    approvals: statements.approvals,
    filingSha256: filing.sha256,
    submittedAt: statements.submitted_at_assumed ? null : statements.submitted_at,
    member: MEMBERS.collection,
  });
  const receipt = receiptEvidence(evidence.receipt, { filingSha256: filing.sha256, filingName: filing.name });
  const missing = new NoticeList().add([
    ...gaps.map((entry) => entry.gap),
    ...absenceGaps(evidenceStates(evidence)),
    ...anchorGaps(evidence, series.referenceDate),
    ...evidence.checks.gaps,
    ...evidence.catalog.gaps,
  ]);
  return {
    xbrl_file: filing.name,
    xbrl_sha256: filing.sha256,
    member: filing.member,
    approvals: approvals.approvals,
    receipt: receipt.receipt,
    ...mergeRemarks([{ gaps: missing.list() }, ofWhole, ...files, approvals, receipt]),
  };
}
