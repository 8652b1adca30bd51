import { keysText } from '../../base/wording.js';
import { nameOf } from '../../format/address.js';
import type { ReconciliationEntry, ReconciliationTable } from '../../format/generated/types.js';
import type { StoredFact } from '../../format/stored-answers.js';
import { RECONCILED, reconciliationRemark, reconciliationsState } from '../sections/reconciliations.js';
import { AMOUNT, CappedSheet, CELL, filedValue, NARROW, WIDE, WRAPPED } from '../sheets.js';
import { statusFor } from '../statuses.js';

type Row = ReconciliationEntry & { fact: StoredFact };

/** A row for each filed fact and each record that it is set against. */
export class ReconciliationsSheet {
  readonly rows = new CappedSheet<Row>('Ledger reconciliations', {
    Cell: [({ fact }) => nameOf(fact.kind), CELL],
    Keys: ({ fact }) => keysText(fact.keys),
    Against: [({ against }) => against, CELL],
    Result: [({ outcome }) => statusFor(RECONCILED, outcome).text, CELL],
    Filed: [({ fact }) => filedValue(fact.value, fact.kind), AMOUNT],
    'Its amount': [({ amount }) => amount, AMOUNT],
    'Filed less that': [({ difference }) => difference, AMOUNT],
    Explained: [({ explained }) => explained, AMOUNT],
    Unexplained: [({ unexplained }) => unexplained, AMOUNT],
    Tolerance: [({ tolerance }) => tolerance, AMOUNT],
    Explanation: [({ explanation }) => explanation, WRAPPED],
    Reviewer: [({ reviewer }) => reviewer ?? 'not named', CELL],
    Remark: [reconciliationRemark, WRAPPED],
    Evidence: [({ member }) => member, WIDE],
    Lines: [({ items }) => items.map(({ line }) => line).join(', '), NARROW],
  });
  private table: ReconciliationTable | undefined;

  add(fact: StoredFact): void {
    this.table ??= fact.kind.detail.reconciliations;
    for (const entry of fact.detail?.reconciliations?.entries ?? []) this.rows.add({ ...entry, fact });
  }

  /** What must be said of the sheet. */
  note(): string {
    const { table } = this;
    if (!table?.member) return `${reconciliationsState({ reconciliation_table: table })}.`;
    return `Filed facts against the ledger and other reports, as the bank stated them. The whole table is ${table.member}.`;
  }
}
