import { distinct, groupsOf } from '../../base/collections.js';
import { parseCell } from '../../format/cell.js';
import { type Severity, traitsOf } from '../../format/codes.js';
import type { Keys, Notice } from '../../format/generated/types.js';
import { amountAtStake, caseCount, largestFirst, unlistedCases } from '../../format/notice-weights.js';
import type { Remarks } from '../../format/notices.js';
import { titleOf } from './titles.js';

/** Cases that say the same of different subjects. */
export interface FoldedCase {
  /** The first of them. */
  notice: Notice;
  /** The subjects of the others. */
  others: string[];
}

/** All the findings, or all the gaps, of one code. */
export interface RemarkGroup {
  type: 'finding' | 'gap';
  code: string;
  severity: Severity;
  /** For an auditor. The remedies are for an engineer. */
  title: string;
  /** How many there are, listed or not. */
  count: number;
  /** How many of them the list had no room for. */
  unlisted: number;
  /** Largest amount first. */
  notices: Notice[];
  /** The same, with repeats folded. */
  cases: FoldedCase[];
  remedies: string[];
}

const SEVERITIES: Severity[] = ['high', 'medium', 'low'];

function folded(notices: readonly Notice[]): FoldedCase[] {
  const alike = groupsOf(notices, ({ subject, message }) => (subject ? message.replaceAll(subject, '\0') : message));
  return [...alike.values()].map(([notice, ...others]) => ({ notice, others: others.map(({ subject }) => subject) }));
}

function groupOf(type: RemarkGroup['type'], code: string, all: readonly Notice[]): RemarkGroup {
  const notices = largestFirst(all.filter((notice) => unlistedCases(notice) === 0));
  const count = caseCount(all);
  return {
    type,
    code,
    severity: traitsOf(code).severity,
    title: titleOf(code),
    count,
    unlisted: count - notices.length,
    notices,
    cases: folded(notices),
    remedies: distinct(notices.map(({ remedy }) => remedy)),
  };
}

/** Findings and gaps by code, gravest first: by severity, then findings before gaps, then by the amount at stake. */
export function rankedRemarks({ findings, gaps }: Remarks): RemarkGroup[] {
  const groupsOfType = (type: RemarkGroup['type'], notices: Notice[]): RemarkGroup[] =>
    [...groupsOf(notices, ({ code }) => code)].map(([code, own]) => groupOf(type, code, own));
  const amountOf = ({ notices: [largest] }: RemarkGroup): number => (largest ? amountAtStake(largest) : 0);
  return [...groupsOfType('finding', findings), ...groupsOfType('gap', gaps)].sort(
    (a, b) =>
      SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
      Number(a.type === 'gap') - Number(b.type === 'gap') ||
      amountOf(b) - amountOf(a),
  );
}

/** The cell or datapoint that a subject such as `C 28.00 c0040 (qINC=CP0001)` names. A whole table is no cell. */
export function cellOfSubject(subject: string): { cell: string; keys: Keys } | null {
  const [, cell = '', pairs] = /^(.*?)(?: \((\w+=.*)\))?$/s.exec(subject) ?? [];
  const parsed = parseCell(cell);
  const isCell = parsed ? Boolean(parsed.row ?? parsed.column) && !cell.includes('*') : /^dp\d+$/.test(cell);
  if (!isCell) return null;
  const keys = (pairs?.split(/, (?=\w+=)/) ?? []).map((pair) => pair.split(/=(.*)/s, 2));
  return { cell, keys: Object.fromEntries(keys) };
}
