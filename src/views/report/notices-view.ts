import { capitalised, counted, grouped } from '../../base/wording.js';
import type { Notice } from '../../format/generated/types.js';
import type { Remarks } from '../../format/notices.js';
import { type FoldedCase, type RemarkGroup, rankedRemarks } from '../remarks/ranked-remarks.js';

const OPEN_CASES = 3;

/** The address of the cell or cells that a notice is about, if the page has one. */
export type NoticeLink = (notice: Notice) => string | null | undefined;

/** The amounts of a mismatch, which is stored with plain digits. */
const AMOUNT = /(?<=^[+-]?|(?:reported as|gives|adjustments of|difference is|allows) -?)\d+(?:\.\d+)?(?=[ ,.;])/g;

function readable({ code, message }: Notice): string {
  return code === 'MART_MISMATCH' ? message.replace(AMOUNT, (amount) => grouped(amount)) : message;
}

/** Where a message names its subject as whole words, or -1. */
function positionOf(subject: string, message: string): number {
  const at = message.indexOf(subject);
  const around = message.charAt(at - 1) + message.charAt(at + subject.length);
  return /\w/.test(around) ? -1 : at;
}

function caseView({ notice, others }: FoldedCase, linkOf: NoticeLink) {
  const { subject } = notice;
  const message = readable(notice);
  const link = linkOf(notice) ?? null;
  // The subject is marked where the message names it, and else comes first.
  const at = positionOf(subject, message);
  return {
    before: message.slice(0, Math.max(at, 0)),
    subject,
    after: at < 0 ? `: ${message}` : message.slice(at + subject.length),
    link,
    others: others.map((other) => ({ subject: other, link: linkOf({ ...notice, subject: other }) ?? null })),
    same: `The same holds for ${grouped(others.length)} more`,
  };
}

function groupView(group: RemarkGroup, linkOf: NoticeLink) {
  const { type, severity, code, title, count, unlisted, remedies } = group;
  const cases = group.cases.map((one) => caseView(one, linkOf));
  const folded = cases.slice(OPEN_CASES);
  const foldedCount = folded.reduce((sum, { others }) => sum + 1 + others.length, 0);
  return {
    label: capitalised(type),
    tone: type === 'finding' ? 'bad' : 'warn',
    severity: `${capitalised(severity)} severity`,
    code,
    title,
    count: count > 1 && counted(count, 'case'),
    cases: cases.slice(0, OPEN_CASES),
    folded,
    more: counted(foldedCount, 'more case'),
    unlisted: unlisted > 0 && `Not listed here: ${counted(unlisted, 'more case')}. Each cell shows its own.`,
    remedies,
  };
}

/** For `partials/notices`: findings and gaps by code, gravest first. */
export function noticesView(remarks: Remarks, linkOf: NoticeLink = () => null) {
  return rankedRemarks(remarks).map((group) => groupView(group, linkOf));
}
