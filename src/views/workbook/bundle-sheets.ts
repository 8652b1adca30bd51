import { joined, words } from '../../base/wording.js';
import type { ApprovalEvidence, Check, ValidationSummary } from '../../format/generated/types.js';
import type { Remarks } from '../../format/notices.js';
import { waiversText } from '../report/checks-view.js';
import { COVERS, outcomeOfCheck, VERDICTS } from '../statuses.js';
import { SheetRows } from './sheet-rows.js';

export function checksSheet({ reports, checks_without_result }: ValidationSummary): SheetRows {
  const sheet = new SheetRows('Checks', {
    Check: 50,
    Outcome: 17,
    Relevance: 15,
    Scope: 9,
    Tables: 38,
    Columns: 22,
    Threshold: 22,
    Observed: 22,
    Message: 40,
    Waiver: 40,
    Tool: 18,
    Time: 28,
    Evidence: 50,
  });
  const add = (check: Check) => {
    const about = [words(check.relevance), check.scope, joined(check.tables), joined(check.columns)];
    const said = [check.threshold, check.observed, joined([check.message, ...check.notes], ' '), waiversText(check)];
    sheet.add([check.name, outcomeOfCheck(check).text, ...about, ...said, words(check.tool), check.time, check.member]);
  };
  for (const { name, verdict, relevance, counts, notes, tool, time, member } of reports) {
    const tally = joined(Object.entries(counts).map(([outcome, count]) => count > 0 && `${count} ${words(outcome)}`));
    const said = [null, tally, joined(notes, ' '), null];
    sheet.add([
      name,
      VERDICTS[verdict].text,
      words(relevance),
      'report',
      null,
      null,
      ...said,
      words(tool),
      time,
      member,
    ]);
  }
  // Exceptions come first, so that the sheet's limit drops passes before them.
  const checks = [...reports.flatMap((report) => report.checks), ...checks_without_result];
  for (const check of checks) if (check.outcome !== 'passed') add(check);
  for (const check of checks) if (check.outcome === 'passed') add(check);
  return sheet;
}

export function approvalsSheet({ entries, identity, member }: ApprovalEvidence): SheetRows {
  const columns = { Role: 16, By: 28, Time: 28, Covers: 15, 'After submission': 19, Identity: 12 };
  const sheet = new SheetRows('Approvals', { ...columns, 'SHA-256 approved': 66, Evidence: 30 });
  for (const { role, by, at, covers, after_submission: after, filing_sha256 } of entries) {
    const late = after === null ? 'unknown' : after ? 'yes' : 'no';
    sheet.add([role, by, at, COVERS[covers].text, late, identity, filing_sha256, member]);
  }
  return sheet;
}

export function gapsSheet({ gaps, findings }: Remarks): SheetRows {
  const texts = { Subject: [36, 'wrapped'], Message: [80, 'wrapped'], Remedy: [50, 'wrapped'] } as const;
  const sheet = new SheetRows('Gaps', { Kind: 10, Code: 30, ...texts });
  for (const { code, subject, message, remedy } of findings) sheet.add(['Finding', code, subject, message, remedy]);
  for (const { code, subject, message, remedy } of gaps) sheet.add(['Gap', code, subject, message, remedy]);
  return sheet;
}
