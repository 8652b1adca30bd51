import type { StoredFact } from '../../../format/answer-reader.js';
import { templateOf } from '../../../format/cell.js';
import type { Notice } from '../../../format/generated/types.js';
import { amountAtStake } from '../../../format/notice-weights.js';
import { tableOf } from '../../grid/tables.js';
import { titleOf } from '../../remarks/titles.js';
import { listPage } from './list-page.js';
import type { PageMaker } from './page.js';

/** The figures that a gap or finding concerns, itself or through their path, largest amount first. */
export const remarkPage: PageMaker = async (filing, given) => {
  const code = given.get('remark') ?? '';
  const subject = given.get('subject');
  const facts = await filing.allFacts();
  const traceOf = await filing.tracesOf(facts);
  const noticesOn = (fact: StoredFact): Notice[] =>
    [fact.detail, fact.kind.detail, traceOf(fact)].flatMap((own) => (own ? [...own.findings, ...own.gaps] : []));
  const concerned = facts.flatMap((fact) => {
    const notices = noticesOn(fact).filter((notice) => notice.code === code);
    return notices[0] ? { fact, notices, amount: amountAtStake(notices[0]) } : [];
  });
  // The summary speaks of a whole template or file where each fact speaks of itself.
  const ofSubject = concerned.filter(
    ({ fact: { kind }, notices }) =>
      notices.some((notice) => notice.subject === subject) ||
      [kind.file, templateOf(tableOf(kind))].includes(subject ?? ''),
  );
  const shown = ofSubject.length > 0 ? ofSubject : concerned;
  const otherCases = subject && ofSubject.length === 0 && concerned.length > 0;
  return listPage(filing, given, {
    title: titleOf(code),
    label: otherCases ? 'all cases of this kind' : subject,
    facts: shown.sort((a, b) => b.amount - a.amount).map(({ fact }) => fact),
    none: 'This is recorded for the filing as a whole. It is tied to no single figure.',
  });
};
