import type { Notice } from './generated/types.js';

/** Evidence that is missing or cannot be trusted. */
export type Gap = Notice;
/** Evidence that is present and adverse. */
export type Finding = Notice;

export interface Remarks {
  gaps: Gap[];
  findings: Finding[];
}

export function gap(code: Uppercase<string>, subject: string, message: string, remedy: string): Gap {
  return { code, subject, message, remedy };
}

export function finding(code: Uppercase<string>, subject: string, message: string, remedy: string): Finding {
  return { code, subject, message, remedy };
}

export function distinctNotices(notices: Iterable<Notice>): Notice[] {
  const seen = new Map<string, Notice>();
  for (const notice of notices) seen.set(`${notice.code}\0${notice.subject}\0${notice.message}`, notice);
  return [...seen.values()];
}

export function mergeRemarks(parts: readonly Partial<Remarks>[]): Remarks {
  return {
    gaps: distinctNotices(parts.flatMap((part) => part.gaps ?? [])),
    findings: distinctNotices(parts.flatMap((part) => part.findings ?? [])),
  };
}
