import { writeXlsx } from '../../base/tables/xlsx.js';
import type { XlsxSheet } from '../../base/tables/xlsx-sheet.js';
import { counted, joined } from '../../base/wording.js';
import type { BundleSummary } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { fields } from '../display.js';
import type { Excerpt } from '../report/excerpt.js';
import { adjustmentsState } from '../sections/figure.js';
import { type CappedSheet, MOST_SHEET_ROWS } from '../sheets.js';
import { answersSheet } from './answers-sheet.js';
import { approvalsSheet, checksSheet, remarksSheet } from './bundle-sheets.js';

/** A sheet, with what must be said of it. */
type Noted = [CappedSheet<never>, string];

const LIMIT = counted(MOST_SHEET_ROWS, 'row');
const FACTS = '"corep-evidence facts BUNDLE" lists every fact, and "corep-evidence trace" answers for each.';

function aboutSheet(summary: BundleSummary, notes: Noted[]): XlsxSheet {
  const { coverage, gaps, findings } = summary;
  const items = fields({
    Entity: summary.entity,
    Module: summary.module,
    'Reference date': summary.reference_date,
    Filing: summary.filing.name,
    'Its SHA-256': summary.filing.sha256,
    Evidence: `${summary.status}: ${counted(gaps.length, 'gap')}, ${counted(findings.length, 'finding')}`,
    Filed: `${counted(summary.facts, 'fact')} in ${counted(coverage.cells, 'cell')}`,
    Amounts: 'An amount of more than 15 digits is text, since Excel would round it. Decimals is accuracy, not scale.',
    Verification: `This workbook does not prove itself. See ${MEMBERS.readme}.`,
  });
  const sheets = notes.map(([{ name, rows }, note]) => [
    `Sheet ${name}`,
    joined([`${counted(rows.length, 'row')}.`, note], ' '),
  ]);
  return {
    name: 'About',
    columns: [
      { header: 'Item', width: 24 },
      { header: 'Detail', width: 110, type: 'wrapped' },
    ],
    rows: [...items.map(({ name, text }) => [name, text]), ...sheets],
  };
}

function adjustmentsNote({ factSheets: { adjustments, register, cells } }: Excerpt): string {
  if (!register) return '';
  if (!['listed', 'none_listed', 'undetermined'].includes(register.status)) return `${adjustmentsState(register)}.`;
  const scope = cells.cut ? 'the facts in the sheet Cells' : 'filed facts';
  const shown = adjustments.rows.length > 0 ? `These are the adjustments to ${scope}.` : `No row is tied to ${scope}.`;
  return `${shown} The whole register is ${register.member}.`;
}

/** Each sheet with what must be said of it: where it stops, or why it is empty. */
function notedSheets(excerpt: Excerpt): Noted[] {
  const { cells, reconciliation, adjustments } = excerpt.factSheets;
  const { lineage, columns, runs } = excerpt.traceSheets;
  const [checks, gaps] = [checksSheet(excerpt.validation), remarksSheet(excerpt.summary)];
  const approvals = approvalsSheet(excerpt.common.approvals);
  const note = (sheet: CappedSheet<never>, empty: string, rest = FACTS): Noted => {
    if (sheet.cut) return [sheet, `This sheet stops at ${LIMIT}. ${rest}`];
    return [sheet, sheet.rows.length === 0 ? empty : ''];
  };
  const withLineage = (sheet: CappedSheet<never>, empty: string): Noted =>
    lineage.cut ? [sheet, `This sheet stops where the sheet Lineage does. ${FACTS}`] : note(sheet, empty);
  const answers = answersSheet(excerpt.pages);
  const unanswered = excerpt.listing.factsOfTrace.size - excerpt.pages.length;
  const answersNote = unanswered > 0 && `This sheet leaves out ${counted(unanswered, 'mart column')}. ${FACTS}`;
  const uncompared = cells.rows.length - reconciliation.rows.length;
  const comparisonNote = [
    uncompared > 0 && `Not compared, for want of a mapping or a mart value: ${counted(uncompared, 'fact')}.`,
    cells.cut && `This sheet covers only the facts in the sheet Cells. ${FACTS}`,
  ];
  return [
    note(gaps, 'No gap or finding was recorded.', `${MEMBERS.summary} has the rest.`),
    note(cells, 'The filing holds no fact.'),
    note(lineage, 'No fact is mapped to a mart column, so none has lineage.'),
    note(checks, 'No check result was supplied.', `${MEMBERS.validation} has the rest.`),
    [reconciliation, joined(comparisonNote, ' ')],
    [adjustments, joined([note(adjustments, '', '')[1], adjustmentsNote(excerpt)], ' ')],
    note(approvals, 'No approval was supplied.', `${MEMBERS.collection} has the rest.`),
    withLineage(columns, 'No fact is mapped to a mart column.'),
    withLineage(runs, 'No run is recorded.'),
    [answers, joined([answersNote, note(answers, '')[1]], ' ')],
  ];
}

/** Writes data/workbook.xlsx. Like all the payload, it names no bundle id, version or kind. */
export function writeWorkbook(file: string, excerpt: Excerpt): Promise<void> {
  const noted = notedSheets(excerpt);
  return writeXlsx(file, [aboutSheet(excerpt.summary, noted), ...noted.map(([rows, note]) => rows.sheet(note))]);
}
