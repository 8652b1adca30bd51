import { capitalised, counted, grouped } from '../../base/wording.js';
import type { Notice } from '../../format/generated/types.js';
import type { Remarks } from '../../format/notices.js';
import { type FoldedCase, type RemarkGroup, rankedRemarks } from '../remarks/ranked-remarks.js';

const OPEN_CASES = 3;

/** The address of the cell or cells that a notice is about, if the page has one. */
export type NoticeLink = (notice: Notice) => string | null | undefined;

function caseView({ notice, others }: FoldedCase, linkOf: NoticeLink) {
  const { subject, message } = notice;
  const link = linkOf(notice) ?? null;
  return {
    subject: (link !== null || !message.includes(subject)) && subject,
    link,
    message,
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
