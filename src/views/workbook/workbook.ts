import { writeXlsx } from '../../base/tables/xlsx.js';
import type { XlsxSheet } from '../../base/tables/xlsx-sheet.js';
import { counted, joined } from '../../base/wording.js';
import { MEMBERS } from '../../format/members.js';
import { moduleText } from '../../format/module-names.js';
import { caseCount } from '../../format/notice-weights.js';
import { fields } from '../display.js';
import type { Excerpt } from '../excerpt/excerpt.js';
import { withUnlisted } from '../excerpt/whole-findings.js';
import { adjustmentsState } from '../sections/figure.js';
import { type CappedSheet, MOST_SHEET_ROWS } from '../sheets.js';
import { approvalsSheet, checksSheet, remarksSheet } from './bundle-sheets.js';

/** A sheet, with what must be said of it. */
type Noted = [CappedSheet<never>, string];

type TemplateSheet = ReturnType<Excerpt['facts']['templateSheets']['sheets']>[number];

const LIMIT = counted(MOST_SHEET_ROWS, 'row');
const FACTS = '"corep-evidence facts BUNDLE" lists every fact, and "corep-evidence trace" answers for each.';

function templateNote({ tables, title, sheet }: TemplateSheet, { facts }: Excerpt): string {
  const leftOut = tables
    .flatMap((table) => facts.tables.get(table) ?? [])
    .reduce((sum, own) => sum + own.facts - own.shown, 0);
  const part =
    leftOut > 0 && `It leaves out ${counted(leftOut, 'fact')}, so its totals are not the filed ones. ${FACTS}`;
  return joined([title ?? 'The filed figures', sheet ? part : 'It is too large for a sheet of its own.'], '. ');
}

function aboutSheet(excerpt: Excerpt, notes: Noted[], templates: TemplateSheet[]): XlsxSheet {
  const { summary } = excerpt;
  const { coverage, gaps, findings } = summary;
  const items = fields({
    Entity: summary.entity,
    Module: moduleText(summary.module),
    'Reference date': summary.reference_date,
    Filing: summary.filing.name,
    'Its SHA-256': summary.filing.sha256,
    Evidence: `${summary.status}: ${counted(caseCount(gaps), 'gap')}, ${counted(caseCount(findings), 'finding')}`,
    Filed: `${counted(summary.facts, 'fact')} in ${counted(coverage.cells, 'cell')}`,
    Amounts:
      'An amount of more than 15 digits is text, since Excel would round it. Decimals is accuracy, not scale. Without a taxonomy, whatever reads as a number is one, unless it starts with a zero.',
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
    rows: [
      ...items.map(({ name, text }) => [name, text]),
      ...sheets,
      ...templates.map((one) => [`Sheet ${one.template}`, templateNote(one, excerpt)]),
    ],
  };
}

function adjustmentsNote({ facts }: Excerpt): string {
  const { adjustments, register, cells } = facts.sheets;
  if (!register) return '';
  if (!['listed', 'none_listed', 'undetermined'].includes(register.status)) return `${adjustmentsState(register)}.`;
  const scope = cells.cut ? 'the facts in the sheet Cells' : 'filed facts';
  const shown = adjustments.rows.length > 0 ? `These are the adjustments to ${scope}.` : `No row is tied to ${scope}.`;
  return `${shown} The whole register is ${register.member}.`;
}

/** Each sheet with what must be said of it: where it stops, or why it is empty. */
function notedSheets(excerpt: Excerpt): Noted[] {
  const { cells, reconciliation, adjustments, withOthers } = excerpt.facts.sheets;
  const { lineage, columns, runs } = excerpt.traces.sheets;
  const checks = checksSheet(excerpt.validation);
  const findings = withUnlisted(excerpt.summary.findings, excerpt.facts.findings, MOST_SHEET_ROWS / 2);
  const gaps = remarksSheet({ findings, gaps: excerpt.summary.gaps });
  const approvals = approvalsSheet(excerpt.traces.common.approvals);
  const note = (sheet: CappedSheet<never>, empty: string, rest = FACTS): Noted => {
    if (sheet.cut) return [sheet, `This sheet stops at ${LIMIT}. ${rest}`];
    return [sheet, sheet.rows.length === 0 ? empty : ''];
  };
  const withLineage = (sheet: CappedSheet<never>, empty: string): Noted =>
    lineage.cut ? [sheet, `This sheet stops where the sheet Lineage does. ${FACTS}`] : note(sheet, empty);
  const { answers, answered } = excerpt.traces;
  const unanswered = excerpt.facts.factsOfTrace.size - answered;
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
    [withOthers.rows, joined([note(withOthers.rows, '', '')[1], withOthers.note()], ' ')],
    note(approvals, 'No approval was supplied.', `${MEMBERS.collection} has the rest.`),
    withLineage(columns, 'No fact is mapped to a mart column.'),
    withLineage(runs, 'No run is recorded.'),
    [answers, joined([answersNote, note(answers, '')[1]], ' ')],
  ];
}

/** Writes data/workbook.xlsx. Like all the payload, it names no bundle id, version or kind. */
export function writeWorkbook(file: string, excerpt: Excerpt): Promise<void> {
  const noted = notedSheets(excerpt);
  const templates = excerpt.facts.templateSheets.sheets(excerpt.names);
  return writeXlsx(file, [
    aboutSheet(excerpt, noted, templates),
    ...noted.map(([rows, note]) => rows.sheet(note)),
    ...templates.flatMap(({ sheet }) => sheet ?? []),
  ]);
}
