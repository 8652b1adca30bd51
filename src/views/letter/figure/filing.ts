import { distinct, groupsOf } from '../../../base/collections.js';
import { counted, joined } from '../../../base/wording.js';
import type { ApprovalEntry, CellAnswer, ResponseBundle, Statements } from '../../../format/generated/types.js';
import { MEMBERS } from '../../../format/members.js';
import { VERDICTS } from '../../statuses.js';
import type { Cite } from '../citations.js';
import { entityText, flagIn, inWords, longDate, reportText } from '../prose.js';
import { quotable } from './filed.js';

export type Submission = Pick<Statements, 'submitted_at' | 'submitted_at_assumed'>;

const COVERS: Record<string, string> = {
  this_filing: '',
  other_bytes: 'for another file',
  not_stated: 'without naming the file',
};

/** A supplement keeps the earlier version's time. The letter states a date only if the cited request gives the same. */
function submissionDates(bundle: Submission, request: Submission) {
  const dateIn = (stated: Submission): string | null =>
    stated.submitted_at_assumed ? null : longDate(stated.submitted_at);
  const registered = dateIn(bundle);
  const requested = dateIn(request);
  return { registered, requested, agree: registered === requested };
}

function approverText({ by, role, covers, after_submission: isLate }: ApprovalEntry): string {
  const scope = Object.hasOwn(COVERS, covers) ? COVERS[covers] : 'for a file that we cannot identify';
  const remarks = joined([isLate && 'after its submission', scope]);
  return joined([`by ${by} as ${role}`, remarks && `(${remarks})`], ' ');
}

function approvalsText(entries: readonly ApprovalEntry[]): string {
  const days = groupsOf(entries, ({ at }) => (at ? `on ${longDate(at)}` : ''));
  return joined(
    [...days].map(([day, own]) => joined([day, inWords(own.map(approverText))], ' ')),
    ', and ',
  );
}

/** What holds for the whole file, and so for every figure in the letter. */
export function filingView(bundle: ResponseBundle, request: Submission, answer: CellAnswer, cite: Cite) {
  const { quality_evidence: quality, approvals, receipt, xbrl_fact: fact } = answer;
  const exceptions = quality.filing.exceptions.length + quality.filing.more_exceptions;
  return {
    report: reportText(bundle),
    entity: entityText(bundle.entity),
    resubmitted: bundle.kind === 'resubmission',
    submitted: submissionDates(bundle, request),
    cite: cite(fact.member, MEMBERS.collection),
    validation: {
      verdict: flagIn(VERDICTS, quality.filing.verdict),
      exceptions: exceptions > 0 ? counted(exceptions, 'rule') : null,
      notes: joined(distinct(quality.filing.reports.flatMap(({ notes }) => notes.map(quotable))), ' '),
      cite: cite(quality.member),
    },
    approvals: approvalsText(approvals.entries),
    approvalsCite: cite(approvals.member),
    receipt: receipt.status === 'supplied' && { ...receipt, cite: cite(receipt.member) },
  };
}
