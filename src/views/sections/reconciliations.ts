import { capitalised, grouped, joined, wordsFor } from '../../base/wording.js';
import type { CellAnswer, ReconciliationEntry, ReconciliationStatus } from '../../format/generated/types.js';
import { movementText } from '../amounts.js';
import { type Status, status, statusFor } from '../statuses.js';
import { type Block, type Section, sentence, type TableCell } from './section.js';

export const RECONCILED: Record<ReconciliationEntry['outcome'], Status> = {
  agrees: status('good', 'Agrees'),
  explained: status('good', 'Difference explained'),
  unexplained: status('bad', 'Difference not explained'),
  not_comparable: status('warn', 'Not compared'),
};

const STATES: Record<ReconciliationStatus, string> = {
  listed: 'Listed in the table of reconciliations',
  none_listed: 'None is listed for this figure',
  undetermined: 'Not known: the table has rows that could not be tied to a fact',
  not_supplied: 'None was supplied',
  unreadable: 'The table of reconciliations could not be read',
};

const REASONS: Record<NonNullable<ReconciliationEntry['reason']>, string> = {
  partial_address: 'the row may mean another fact',
  several_amounts: 'the rows give different amounts',
  no_amount: 'no amount is given',
  fact_not_numeric: 'the filed value is not a number',
  other_currency: 'the amount is in another currency',
  precision_unknown: 'the filed accuracy is not known',
};

export const reconciliationsState = ({ reconciliation_table: table }: Pick<CellAnswer, 'reconciliation_table'>) =>
  capitalised(wordsFor(STATES, table?.status ?? 'not_supplied'));

/** Why two figures were not compared, or what slip may lie behind their difference. */
export const reconciliationRemark = ({ reason, hint }: ReconciliationEntry): string =>
  joined([reason && `${capitalised(wordsFor(REASONS, reason))}.`, hint], ' ');

const signed = (amount: string | null): TableCell => ({ text: amount === null ? '' : movementText(amount) });

function rowOf(entry: ReconciliationEntry): TableCell[] {
  return [
    { text: entry.against },
    { text: joined([grouped(entry.amount ?? ''), entry.currency], ' ') },
    signed(entry.difference),
    signed(entry.explained),
    signed(entry.unexplained),
    { text: entry.reviewer ?? 'not named' },
    statusFor(RECONCILED, entry.outcome),
  ];
}

/** Without this, "explained" would stand beside an unexplained amount. */
function remainderOf({ against, outcome, unexplained }: ReconciliationEntry): Block | null {
  if (outcome !== 'explained' || unexplained === null || unexplained === '0') return null;
  return sentence(`${against}: ${movementText(unexplained)} stays unexplained, which is within the filed accuracy.`);
}

function notesOn(entry: ReconciliationEntry): (Block | null)[] {
  const items = entry.items.filter(({ explained, explanation }) => explanation || (explained ?? '0') !== '0');
  const notes = items.map(({ explained, explanation }) =>
    joined([explained && movementText(explained), explanation ?? 'no explanation given'], ', '),
  );
  return [...notes, reconciliationRemark(entry)].map((note) => sentence(note && `${entry.against}: ${note}`));
}

const COLUMNS = [
  { header: 'Against' },
  { header: 'Its amount', amount: true },
  { header: 'Filed less that', amount: true },
  { header: 'Explained', amount: true },
  { header: 'Unexplained', amount: true },
  { header: 'Reviewer' },
  { header: 'Result' },
];

const reconciled: Section = (answer) => {
  const { reconciliations: entries = [], reconciliation_table: table } = answer;
  const isListed = entries.length > 0;
  return {
    title: 'Reconciliations',
    width: isListed ? 'full' : undefined,
    blocks: [
      { type: 'table', columns: COLUMNS, rows: entries.map(rowOf) },
      ...entries.map(remainderOf),
      ...entries.flatMap(notesOn),
      isListed
        ? sentence('The other amounts, explanations and reviewers are as the bank stated them.', { quiet: true })
        : sentence(`${reconciliationsState(answer)}.`),
    ],
    members: [table?.member],
  };
};

export const RECONCILIATION_SECTIONS = [reconciled];
