import { distinct } from '../../base/collections.js';
import { counted, grouped, joined, present } from '../../base/wording.js';
import type { Notice } from '../../format/generated/types.js';
import { caseCount, unlistedCases } from '../../format/notice-weights.js';
import type { StoredAnswers } from '../../format/stored-answers.js';
import type { Movements } from '../../questions/readiness/movements.js';
import { type AdverseCheck, isWaived, type Readiness, readReadiness } from '../../questions/readiness/readiness.js';
import { shortened } from '../display.js';
import { NO_RECORDED_OWNER, Owners } from '../remarks/owners.js';
import { noticesView } from '../report/notices-view.js';
import { cellAddress, noticeAddress } from '../report/pages/address.js';
import type { Report } from '../report/report.js';
import { checkItem } from '../sections/checks.js';
import { statusFor, VERDICTS } from '../statuses.js';
import { loadTemplate } from '../templates.js';
import { adjustmentsView, COMPARISONS, mismatchesView, moreText } from './figures-view.js';
import { comparisonSentences, movementGroups } from './movement-wording.js';
import { tilesView } from './tiles-view.js';

const MOST_CHECKS = 100;
const MOST_REMEDIES = 3;
const MOST_DETAIL = 600;

/** Those without a waiver come first, and failures before warnings. */
function checksView({ checks, unrun, validation }: Readiness, owners: Owners) {
  const rank = (one: AdverseCheck): number => 2 * Number(isWaived(one)) + Number(one.check.outcome === 'warned');
  const listed = checks.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_CHECKS);
  const rest = checks.length - listed.length;
  const supplied = validation.reports.reduce((sum, report) => sum + report.checks.length, 0);
  return {
    verdict: statusFor(VERDICTS, validation.filing.verdict),
    caveats: distinct(validation.filing.reports.flatMap(({ notes }) => notes)),
    unrun: unrun > 0 && `${counted(unrun, 'check')} gave no result.`,
    none: supplied > 0 ? 'No supplied result of a check is adverse.' : 'No adverse result was supplied.',
    rows: listed.map(({ check, finding }) => {
      const item = checkItem(check, check.unexpected_count ? counted(check.unexpected_count, 'case') : null);
      return { ...item, detail: shortened(item.detail, MOST_DETAIL), owner: owners.of(finding.subject) };
    }),
    more: rest > 0 && `Not listed: ${counted(rest, 'more check')}. Those without a waiver come first.`,
  };
}

function movementsView(found: Movements) {
  const groups = movementGroups(found).map(({ title, count, rows }) => ({
    title,
    count: grouped(count),
    rows: rows.map(({ change, ...row }) => ({
      ...row,
      link: change.after_fact && cellAddress(change.cell, change.keys),
    })),
    more: moreText(count, rows.length, 'figure'),
  }));
  return {
    sentences: joined(comparisonSentences(found.comparison), ' '),
    limits: found.comparison.gaps.map(({ message }) => message),
    groups,
  };
}

/** The findings that no table of the page stands for. */
function otherFindings({ summary, checks }: Readiness): Notice[] {
  const tabled = new Set<string>(COMPARISONS.map(({ code }) => code));
  const checkCodes = new Set(checks.map(({ finding }) => finding.code));
  const checkMessages = new Set(checks.map(({ finding }) => finding.message));
  const isCheck = (notice: Notice): boolean =>
    checkCodes.has(notice.code) && (checkMessages.has(notice.message) || unlistedCases(notice) > 0);
  return summary.findings.filter((notice) => !tabled.has(notice.code) && !isCheck(notice));
}

function ownersView(gaps: Notice[], findings: Notice[], owners: Owners) {
  const areGaps = new Set(gaps);
  return owners.group([...gaps, ...findings]).map(({ owner, points }) => {
    const own = { gaps: points.filter((one) => areGaps.has(one)), findings: points.filter((one) => !areGaps.has(one)) };
    const tally = present(
      own.gaps.length > 0 && counted(caseCount(own.gaps), 'gap'),
      own.findings.length > 0 && counted(caseCount(own.findings), 'finding'),
    );
    return {
      owner: owner ?? NO_RECORDED_OWNER,
      isUnowned: owner === null,
      tally: joined(tally),
      notices: noticesView(own, (notice) => (owner ? noticeAddress(notice) : null)).map(({ remedies, ...group }) => ({
        ...group,
        remedies: remedies.slice(0, MOST_REMEDIES),
        moreRemedies:
          remedies.length > MOST_REMEDIES && 'The other cases have remedies of their own, which --json lists.',
      })),
    };
  });
}

/**
 * The page for whoever decides to file. It is the front of the draft report, so each figure leads to its evidence.
 * Nothing on it is green: a count of none covers only what was compared.
 */
export async function readinessPage(answers: StoredAnswers, report: Report, found?: Movements): Promise<string> {
  const owners = new Owners();
  const readiness = await readReadiness(answers, owners);
  const findings = otherFindings(readiness);
  const adjustments = adjustmentsView(readiness.figures);
  const render = await loadTemplate('readiness/readiness');
  return report(null, {
    tiles: tilesView(readiness, { adjustments, findings, found }),
    style: 'readiness/readiness.css',
    html: render({
      mismatches: mismatchesView(readiness.figures, owners),
      checks: checksView(readiness, owners),
      adjustments,
      movements: found ? movementsView(found) : null,
      owners: ownersView(readiness.summary.gaps, findings, owners),
    }),
  });
}
