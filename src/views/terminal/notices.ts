import { groupsOf } from '../../base/collections.js';
import { counted, grouped } from '../../base/wording.js';
import type { Notice } from '../../format/generated/types.js';
import { caseCount, largestFirst } from '../../format/notice-weights.js';
import type { Remarks } from '../../format/notices.js';

const MOST_OF_ONE_CODE = 10;

export function noticeLines(title: string, notices: readonly Notice[]): string[] {
  if (notices.length === 0) return [];
  const lines = ['', `${title} (${grouped(caseCount(notices))})`];
  for (const [code, own] of groupsOf(notices, (notice) => notice.code)) {
    const shown = largestFirst(own).slice(0, MOST_OF_ONE_CODE);
    for (const [position, { subject, message, remedy }] of shown.entries()) {
      lines.push(`  ${code}  ${subject}`, `    ${message}`);
      if (remedy !== shown[position + 1]?.remedy) lines.push(`    Fix: ${remedy}`);
    }
    if (own.length > shown.length)
      lines.push(
        `  ${code}: ${counted(caseCount(own) - shown.length, 'more case')}; --json lists ${caseCount(own) > own.length ? 'more of ' : ''}them.`,
      );
  }
  return lines;
}

export function remarkLines({ gaps, findings }: Remarks): string[] {
  return [
    ...noticeLines('Gaps: evidence that is missing or cannot be trusted', gaps),
    ...noticeLines('Findings: evidence that is adverse', findings),
  ];
}
