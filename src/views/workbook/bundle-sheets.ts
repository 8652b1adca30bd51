import { capitalised, joined, words } from '../../base/wording.js';
import type {
  ApprovalEntry,
  ApprovalEvidence,
  Check,
  Notice,
  ValidationSummary,
} from '../../format/generated/types.js';
import { furtherCases } from '../../format/notice-weights.js';
import type { Remarks } from '../../format/notices.js';
import { type RemarkGroup, rankedRemarks } from '../remarks/ranked-remarks.js';
import { waiversText } from '../sections/checks.js';
import { CappedSheet, CELL, NARROW, TIME, WIDE, WRAPPED, yesNo } from '../sheets.js';
import { COVERS, checkStatus, type Status, statusFor, VERDICTS } from '../statuses.js';

/** A row for a check, or for a whole report of checks. */
interface CheckRow {
  of: Check | ValidationSummary['reports'][number];
  status: Status;
  observed: string | null;
  check?: Check;
}

export function checksSheet({ reports, checks_without_result }: ValidationSummary) {
  const sheet = new CappedSheet<CheckRow>('Checks', {
    Check: [({ of }) => of.name, WIDE],
    Outcome: [({ status }) => status.text, CELL],
    Relevance: ({ of }) => words(of.relevance),
    Scope: [({ check }) => check?.scope ?? 'report', NARROW],
    Tables: [({ check }) => joined(check?.tables ?? []), WIDE],
    Columns: [({ check }) => joined(check?.columns ?? []), CELL],
    Threshold: [({ check }) => check?.threshold, CELL],
    Observed: [({ observed }) => observed, CELL],
    Message: [({ of, check }) => joined([check?.message, ...of.notes], ' '), WIDE],
    Waiver: [({ check }) => check && waiversText(check), WIDE],
    Tool: ({ of }) => words(of.tool),
    Time: [({ of }) => of.time, TIME],
    Evidence: [({ of }) => of.member, WIDE],
  });
  for (const report of reports) {
    const tally = Object.entries(report.counts).map(([outcome, count]) => count > 0 && `${count} ${words(outcome)}`);
    sheet.add({ of: report, status: statusFor(VERDICTS, report.verdict), observed: joined(tally) });
  }
  // Exceptions come first, so that the sheet's limit drops passes before them.
  const checks = [...reports.flatMap((report) => report.checks), ...checks_without_result];
  const add = (check: Check) => sheet.add({ of: check, check, status: checkStatus(check), observed: check.observed });
  for (const check of checks) if (check.outcome !== 'passed') add(check);
  for (const check of checks) if (check.outcome === 'passed') add(check);
  return sheet;
}

export function approvalsSheet({ entries, identity, member }: ApprovalEvidence) {
  const sheet = new CappedSheet<ApprovalEntry>('Approvals', {
    Role: ({ role }) => role,
    By: [({ by }) => by, CELL],
    Time: [({ at }) => at, TIME],
    Covers: ({ covers }) => statusFor(COVERS, covers).text,
    'After submission': [({ after_submission }) => yesNo(after_submission) ?? 'unknown', CELL],
    Identity: () => identity,
    'SHA-256 approved': [({ filing_sha256 }) => filing_sha256, { width: 66 }],
    Evidence: [() => member, WIDE],
  });
  for (const entry of entries) sheet.add(entry);
  return sheet;
}

/** The findings and gaps, gravest first. */
export function remarksSheet(remarks: Remarks) {
  const sheet = new CappedSheet<Pick<Notice, 'subject' | 'message' | 'remedy'> & { group: RemarkGroup }>('Gaps', {
    Kind: [({ group }) => capitalised(group.type), NARROW],
    Severity: [({ group }) => group.severity, NARROW],
    What: [({ group }) => group.title, { ...WRAPPED, ...WIDE }],
    Subject: [({ subject }) => subject, { ...WRAPPED, ...WIDE }],
    Message: [({ message }) => message, WRAPPED],
    Code: [({ group }) => group.code, { width: 30 }],
    Remedy: [({ remedy }) => remedy, WRAPPED],
  });
  for (const group of rankedRemarks(remarks)) {
    const { code, notices, unlisted } = group;
    const rest = unlisted > 0 ? [furtherCases(code, notices.length, unlisted)] : [];
    for (const notice of [...notices, ...rest]) sheet.add({ ...notice, group });
  }
  return sheet;
}
