import { toInstant } from '../../base/time.js';
import { capitalised, counted, grouped, joined, words } from '../../base/wording.js';
import type { BundleInfo } from '../../format/bundle-info.js';
import type { BundleSummary, Notice, Statements } from '../../format/generated/types.js';
import { moduleText } from '../../format/module-names.js';
import { caseCount } from '../../format/notice-weights.js';
import { clockTime, fields } from '../display.js';
import type { Excerpt } from '../excerpt/excerpt.js';
import { withUnlisted } from '../excerpt/whole-findings.js';
import { receiptText } from '../sections/controls.js';
import { evidenceState, status, statusFor, VERDICTS } from '../statuses.js';
import { noticesView } from './notices-view.js';
import { noticeAddress } from './pages/address.js';
import { leftOutText } from './pages/page.js';

/** The overview lists so many findings of one code. The script lists all the figures that have one. */
const MOST_OF_ONE_CODE = 2000;
const SCOPES: Record<string, string> = { CON: 'consolidated', IND: 'individual' };

function tiles({ summary, validation }: Excerpt) {
  const { gaps, findings, coverage } = summary;
  const allTraced = coverage.cells > 0 && coverage.cells_traced === coverage.cells;
  return [
    gaps.length > 0
      ? { name: 'Evidence', ...status('warn', 'Partial'), remark: counted(caseCount(gaps), 'gap') }
      : { name: 'Evidence', ...status('none', 'Complete'), remark: 'no gap was recorded' },
    {
      name: 'Findings',
      ...status(findings.length > 0 ? 'bad' : 'none', grouped(caseCount(findings))),
      remark: 'from the evidence supplied',
    },
    { name: 'Validation', ...statusFor(VERDICTS, validation.filing.verdict), remark: 'of the filing itself' },
    {
      name: 'Cells traced',
      ...status(allTraced ? 'good' : 'warn', `${grouped(coverage.cells_traced)} of ${grouped(coverage.cells)}`),
      remark: `${grouped(coverage.cells_mapped)} mapped; ${counted(summary.facts, 'figure')} filed`,
    },
  ];
}

/** The findings and gaps. Each leads to its cells, unless it is about the whole filing. */
function remarksView({ summary, facts, traces: { common } }: Excerpt) {
  const findings = withUnlisted(summary.findings, facts.findings, MOST_OF_ONE_CODE);
  const ofTheWhole = new Set([...common.gaps, ...common.findings].map(({ code }) => code));
  const linkOf = (notice: Notice) => (ofTheWhole.has(notice.code) ? null : noticeAddress(notice));
  return noticesView({ findings, gaps: summary.gaps }, linkOf);
}

/** The gaps, the findings and what was supplied. */
export function overviewView(excerpt: Excerpt) {
  const { summary, facts } = excerpt;
  const { receipt } = excerpt.traces.common;
  const leftOut = [...facts.tables.values()].reduce((sum, table) => sum + table.facts - table.shown, 0);
  const lost = facts.selection.lostWithFindings;
  const supplied = summary.evidence.filter(({ state }) => state === 'supplied');
  return {
    tiles: tiles(excerpt),
    notices: remarksView(excerpt),
    leftOut: leftOutText(leftOut, 'the filing'),
    lostWithFindings: lost > 0 && `Even so, there was no room for ${counted(lost, 'figure')} with a finding.`,
    attachments: summary.attachments ?? [],
    supplied: joined(supplied.map(({ kind }) => words(kind))) || 'nothing but the filing',
    lacking: summary.evidence
      .filter((evidence) => !supplied.includes(evidence))
      .map((evidence) => ({ name: capitalised(words(evidence.kind)), status: evidenceState(evidence) })),
    receipt: receipt.status === 'supplied' && receiptText(receipt),
  };
}

/** A supplement keeps the earlier version's time, even where its own request gives another. */
function submittedText(info: BundleInfo, statements: Statements): string {
  const passedOver = !statements.submitted_at_assumed && toInstant(statements.submitted_at) !== info.submittedAt;
  const time = joined(
    [clockTime(info.submittedAt), info.submittedAtAssumed && '(assumed: the request gave no time)'],
    ' ',
  );
  return joined([
    time,
    info.supplements && `as recorded for version ${info.supplements.version}`,
    passedOver && `but this bundle’s own request gives ${clockTime(statements.submitted_at)}`,
  ]);
}

/** Who filed what. Only this depends on the version, and a draft has none. */
export function identityView(summary: BundleSummary, statements: Statements, info: BundleInfo | null) {
  const { entity, module, reference_date: date, filing } = summary;
  const scope = SCOPES[/\.([A-Z]+)$/.exec(entity)?.[1] ?? ''];
  const version = info ? `Version ${info.version}, ${info.kind}` : 'Draft, not sealed';
  const inherited = statements.supplements
    ? 'Its evidence was carried over, except where this request replaced it.'
    : 'None of its evidence was carried over, so it may hold evidence that this bundle lacks.';
  return {
    module: moduleText(module),
    date,
    entity: scope ? `${entity} (${scope})` : entity,
    version,
    draft: !info,
    submission: fields({
      Submission: summary.submission_id,
      Submitted: info && submittedText(info, statements),
      Reason: summary.reason,
      Supplements:
        info?.supplements && `version ${info.supplements.version}, which holds the same filing. ${inherited}`,
      Sealed: info && `${clockTime(info.sealedAt)}, by the packager’s clock`,
    }),
    filing: fields({ Filing: filing.name, 'SHA-256': filing.sha256, 'Entry point': filing.entry_point }),
  };
}
