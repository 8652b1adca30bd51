import type { CodeOf } from './codes.js';
import type { Notice } from './generated/types.js';

/** Evidence that is missing or cannot be trusted. */
export type Gap = Notice;
/** Evidence that is present and adverse. */
export type Finding = Notice;

export interface Remarks {
  gaps: Gap[];
  findings: Finding[];
}

function noticeOf<Code extends string>() {
  return (code: Code, subject: string, message: string, remedy: string): Notice => ({ code, subject, message, remedy });
}

export const gap = noticeOf<CodeOf<'gap'>>();
export const finding = noticeOf<CodeOf<'finding'>>();
/** Damage to a seal or an archive. */
export const problem = noticeOf<CodeOf<'problem'>>();
/** What whoever packages should know. It is not sealed. */
export const warning = noticeOf<CodeOf<'warning'>>();

export function distinctNotices(notices: Iterable<Notice>): Notice[] {
  const seen = new Map<string, Notice>();
  for (const notice of notices) seen.set(`${notice.code}\0${notice.subject}\0${notice.message}`, notice);
  return [...seen.values()];
}

export function mergeRemarks(parts: readonly Partial<Remarks>[]): Remarks {
  const gaps: Gap[] = [];
  const findings: Finding[] = [];
  for (const part of parts) {
    for (const notice of part.gaps ?? []) gaps.push(notice);
    for (const notice of part.findings ?? []) findings.push(notice);
  }
  // Most facts have no remark, and this runs for each of them.
  if (gaps.length + findings.length === 0) return { gaps, findings };
  return { gaps: distinctNotices(gaps), findings: distinctNotices(findings) };
}
