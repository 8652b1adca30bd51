import { distinct, groupsOf } from '../../base/collections.js';
import { shortInstant, toInstant } from '../../base/time.js';
import { listed } from '../../base/wording.js';
import type { ApprovalEntry, ApprovalEvidence, ApprovalRequest } from '../../format/generated/types.js';
import { type Finding, finding, gap, mergeRemarks, type Remarks } from '../../format/notices.js';
import { identityKey } from '../identity.js';

export interface ApprovalInput {
  approvals: readonly ApprovalRequest[] | undefined;
  filingSha256: string;
  /** Null where the time of submission is only assumed. */
  submittedAt: string | null;
  /** The stored request. */
  member: string;
}

const MAKER_ROLE = /prepar|maker|author\b|creator|producer/i;

export function approvalEvidence(input: ApprovalInput): Remarks & { approvals: ApprovalEvidence } {
  const checked = (input.approvals ?? []).map((approval) => checkApproval(approval, input));
  const entries = checked.map(({ entry }) => entry);
  const supplied = entries.length > 0;
  return {
    approvals: {
      status: supplied ? 'listed' : 'not_supplied',
      identity: 'asserted',
      entries,
      member: supplied ? input.member : null,
    },
    ...mergeRemarks([
      ...checked,
      { findings: selfApprovals(entries.filter(({ covers }) => covers !== 'other_bytes')) },
    ]),
  };
}

function coverOf(hash: string | null, filingSha256: string): ApprovalEntry['covers'] {
  if (hash === null) return 'not_stated';
  return hash === filingSha256 ? 'this_filing' : 'other_bytes';
}

function checkApproval(approval: ApprovalRequest, input: ApprovalInput): Remarks & { entry: ApprovalEntry } {
  const { role, by } = approval;
  const at = toInstant(approval.at ?? '') ?? null;
  const submittedAt = toInstant(input.submittedAt ?? '');
  const hash = approval.filing_sha256?.toLowerCase() ?? null;
  const covers = coverOf(hash, input.filingSha256);
  const late = at && submittedAt ? at > submittedAt : null;

  const { gaps, findings }: Remarks = { gaps: [], findings: [] };
  const subject = `${role}: ${by}`;
  if (covers === 'other_bytes') {
    const message = `The approval is for the file with SHA-256 ${hash}, but the filing has ${input.filingSha256}.`;
    findings.push(finding('APPROVAL_OTHER_FILING', subject, message, 'Have the file that was filed approved.'));
  }
  if (covers === 'not_stated') {
    const message = 'The approval names no hash, so nothing ties it to this filing.';
    gaps.push(gap('APPROVAL_NOT_TIED', subject, message, 'Record filing_sha256 when the file is approved.'));
  }
  if (approval.at !== undefined && at === null) {
    const message = `The time of the approval, "${approval.at}", cannot be read.`;
    gaps.push(gap('APPROVAL_TIME_UNREADABLE', subject, message, 'Write it like 2026-05-11T09:30:00Z.'));
  }
  if (at && late) {
    const message = `The approval is dated ${shortInstant(at)}, after the filing was submitted.`;
    findings.push(finding('APPROVAL_AFTER_SUBMISSION', subject, message, 'Obtain approvals before filing.'));
  }
  return { entry: { role, by, at, filing_sha256: hash, covers, after_submission: late }, gaps, findings };
}

/** Roles are free text, so one name in every role counts as well as a maker in a second role. */
function selfApprovals(entries: readonly ApprovalEntry[]): Finding[] {
  const byIdentity = groupsOf(entries, ({ by }) => identityKey(by));
  return [...byIdentity.values()].flatMap((own) => {
    const roles = distinct(own.map(({ role }) => role.trim().toLowerCase()));
    const making = roles.filter((role) => MAKER_ROLE.test(role)).length;
    if (roles.length < 2 || making === roles.length || (making === 0 && byIdentity.size > 1)) return [];
    const message = `The same name signed off the filing as ${listed(roles)}.`;
    return finding('APPROVAL_SELF_CHECKED', own[0].by, message, 'Have a second person check the filing.');
  });
}
