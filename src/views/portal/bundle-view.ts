import { posix } from 'node:path';
import { type RegisterEntry, referenceOf } from '../../archive/register.js';
import { capitalised, counted, grouped, joined, keyPairs, words } from '../../base/wording.js';
import type { ApiCell, ApiFact, BundleSummary, Notice } from '../../format/generated/types.js';
import { caseCount } from '../../format/notice-weights.js';
import type { TemplateNames } from '../../format/template-names.js';
import { amountParts, type Measure } from '../amounts.js';
import { clockTime, fields, shortened } from '../display.js';
import { templatesOf } from '../grid/tables.js';
import { cellOfSubject } from '../remarks/ranked-remarks.js';
import { noticesView } from '../report/notices-view.js';
import { locationText } from '../sections/figure.js';
import { evidenceState, lineageStatus, NOT_MAPPED, status } from '../statuses.js';
import { type ChoiceView, figureOf } from './choice-view.js';
import { link } from './link.js';

function shortAmount(fact: Measure & { value: string | null }) {
  const { value, unit } = amountParts(fact.value, fact);
  return { value: shortened(value, 200), unit };
}

/** What the rows of one page share. */
export interface RowContext {
  bundle: string;
  names: TemplateNames;
  choice: ChoiceView;
}

/** "Currency: US Dollar". A key that the taxonomy does not name is shown as filed. */
function keysInWords({ cell, keys }: ApiFact, names: TemplateNames): string {
  const named = names.of(cell, keys).keys;
  return joined(
    Object.entries(keys).map(([key, value]) => `${named[key]?.name ?? key}: ${named[key]?.value ?? value}`),
  );
}

export function factRow(fact: ApiFact, at: number, { bundle, names, choice }: RowContext) {
  const { cell, keys, label, location } = fact;
  const figure = figureOf(cell, keys, location.line);
  return {
    cell,
    keys: keysInWords(fact, names),
    label,
    ...shortAmount(fact),
    location: locationText(location),
    href: link('/trace', { bundle, ...figure }),
    choose: choice.button(figure, `row-${at + 1}`),
  };
}

export function cellRow(
  { cell, label, facts, fact, mapped, lineage_status }: ApiCell,
  at: number,
  context: RowContext,
) {
  const lineage = mapped || lineage_status !== 'none' ? lineageStatus(lineage_status) : NOT_MAPPED;
  if (fact) return { ...factRow(fact, at, context), lineage };
  const href = link('/facts', { bundle: context.bundle, cell });
  return { cell, label, href, value: counted(facts, 'fact'), unit: null, lineage };
}

export function templateRows(
  bundle: string,
  tables: Map<string, { cells: number; traced: number }>,
  names: TemplateNames,
) {
  return templatesOf(tables.keys(), names).map(({ template, title, tables: own }) => {
    const total = (count: 'cells' | 'traced') => own.reduce((sum, table) => sum + (tables.get(table)?.[count] ?? 0), 0);
    const cells = total('cells');
    const traced = total('traced');
    const parts = own.map((table) => ({ table, href: link('/template', { bundle, template: table }) }));
    return {
      template,
      title,
      href: parts[0]?.href,
      parts: parts.length > 1 && parts,
      traced: status(traced === cells ? 'good' : 'warn', `${grouped(traced)} of ${grouped(cells)} traced`),
    };
  });
}

/** Format 1 kept no list, and there an attachment goes by its member's name. */
function attachmentRows({ attachments }: BundleSummary, members: readonly string[]) {
  const stored = members.filter((member) => member.startsWith('data/sources/attachments/'));
  return attachments ?? stored.map((member) => ({ name: posix.basename(member), member }));
}

function noticeLink(bundle: string, { subject }: Notice): string | null {
  const named = cellOfSubject(subject);
  return named && link('/trace', { bundle, cell: named.cell, where: keyPairs(named.keys) });
}

function tiles(summary: BundleSummary) {
  const { coverage, facts } = summary;
  const findings = caseCount(summary.findings);
  const gaps = caseCount(summary.gaps);
  const { cells, cells_traced: traced } = coverage;
  return [
    {
      figure: grouped(findings),
      name: findings === 1 ? 'Finding' : 'Findings',
      text: 'Adverse evidence',
      tone: findings ? 'bad' : 'none',
    },
    {
      figure: grouped(gaps),
      name: gaps === 1 ? 'Gap' : 'Gaps',
      text: 'Missing evidence',
      tone: gaps ? 'warn' : 'none',
    },
    {
      figure: `${grouped(traced)} of ${grouped(cells)}`,
      name: 'Cells traced',
      text: 'By column, to origins',
      tone: cells > 0 && traced === cells ? 'good' : 'warn',
    },
    { figure: grouped(facts), name: 'Facts', text: 'As filed', tone: 'none' },
  ];
}

/** What a bundle's page says of the bundle as a whole. */
export function bundleView(entry: RegisterEntry, summary: BundleSummary, members: readonly string[]) {
  return {
    reason: summary.reason,
    downloadHref: link('/download', { bundle: referenceOf(entry) }),
    compareHref: link('/diff', { after: referenceOf(entry) }),
    tiles: tiles(summary),
    notices: noticesView(summary, (notice) => noticeLink(referenceOf(entry), notice)),
    attachments: attachmentRows(summary, members),
    evidence: summary.evidence.map((one) => ({ name: capitalised(words(one.kind)), state: evidenceState(one) })),
    identity: fields({
      'Bundle id': entry.id,
      Submission: entry.info.submissionId,
      Filing: summary.filing.name,
      'Filing SHA-256': summary.filing.sha256,
      'Entry point': summary.filing.entry_point,
      'Sealed (own clock)': clockTime(entry.info.sealedAt),
      'Key inside it': entry.info.keyFingerprint,
    }),
  };
}
