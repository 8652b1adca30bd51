import { counted } from '../base/wording.js';
import type { Notice } from './generated/types.js';

// Every format keeps these figures in the message alone, so the words that hold them do not change.
const FURTHER = 'further cases';
const TIMES = /It arose ([\d,]+) more times?\./;
const DIFFERENCE = /\. The difference is -?(\d+(?:\.\d+)?);/;

/** The notice that stands for the cases of one code that a list has no room for. */
export function furtherCases(code: string, listed: number, more: number): Notice {
  const message = `Only ${listed} of this kind are listed. It arose ${counted(more, 'more time')}.`;
  return { code, subject: FURTHER, message, remedy: 'Trace a cell to see what concerns it.' };
}

/** How many unlisted cases a notice stands for. It is 0 for a notice that is a case itself. */
export function unlistedCases({ subject, message }: Notice): number {
  return subject === FURTHER ? Number(TIMES.exec(message)?.[1]?.replaceAll(',', '') ?? 0) : 0;
}

/** The true number of gaps or findings in a list that may have been cut short. */
export function caseCount(notices: readonly Notice[]): number {
  return notices.reduce((sum, notice) => sum + (unlistedCases(notice) || 1), 0);
}

/** The size of the amount at stake, to sort by. It is 0 where a notice states none. */
export function amountAtStake({ code, message }: Notice): number {
  return code === 'MART_MISMATCH' ? Number(DIFFERENCE.exec(message)?.[1] ?? 0) : 0;
}

/** Notices without an amount keep their order. */
export function largestFirst(notices: readonly Notice[]): Notice[] {
  const weighed = notices.map((notice) => ({ notice, amount: amountAtStake(notice) }));
  return weighed.sort((a, b) => b.amount - a.amount).map(({ notice }) => notice);
}
