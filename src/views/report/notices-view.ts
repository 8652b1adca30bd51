import { distinct, groupsOf } from '../../base/collections.js';
import { capitalised, counted, words } from '../../base/wording.js';
import type { Notice } from '../../format/generated/types.js';
import type { Remarks } from '../../format/notices.js';

const OPEN_CASES = 3;

function groupView(label: string, tone: string, notices: [Notice, ...Notice[]]) {
  const [{ code }] = notices;
  const remedies = distinct(notices.map(({ remedy }) => remedy));
  const shared = remedies.length === 1;
  const cases = notices.map(({ subject, message, remedy }) => ({
    subject: !message.includes(subject) && subject,
    message,
    remedy: !shared && remedy,
  }));
  const folded = cases.slice(OPEN_CASES);
  return {
    label,
    tone,
    code,
    title: capitalised(words(code).toLowerCase()),
    cases: cases.slice(0, OPEN_CASES),
    folded,
    more: `${counted(folded.length, 'more case')} with this code`,
    remedy: shared && remedies[0],
  };
}

/** For `partials/notices`: findings, then gaps, each grouped by its code. */
export function noticesView({ gaps, findings }: Remarks) {
  const groups = (notices: Notice[]) => [...groupsOf(notices, ({ code }) => code).values()];
  return [
    ...groups(findings).map((group) => groupView('Finding', 'bad', group)),
    ...groups(gaps).map((group) => groupView('Gap', 'warn', group)),
  ];
}
