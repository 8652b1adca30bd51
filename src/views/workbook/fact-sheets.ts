import { keysText, words } from '../../base/wording.js';
import { nameOf } from '../../format/address.js';
import { type Cell, parseCell } from '../../format/cell.js';
import type { AdjustmentEvidence, StoredKind } from '../../format/generated/types.js';
import type { StoredFact } from '../../format/stored-answers.js';
import { NOT_MAPPED, reconciliationOf } from '../statuses.js';
import { SheetRows } from './sheet-rows.js';

const AMOUNT: [number, 'amount'] = [20, 'amount'];

/** The sheets that have a row for a fact: its value, its comparison with the mart, its adjustments. */
export class FactSheets {
  readonly cells = new SheetRows('Cells', {
    Cell: 25,
    Table: 11,
    Row: 8,
    Column: 10,
    Sheet: 9,
    Keys: 18,
    Label: 36,
    Value: AMOUNT,
    Unit: 8,
    Decimals: 11,
    Reconciliation: 17,
    'Mart column': 44,
    Datapoint: 12,
    Concept: 18,
    File: 24,
    Line: 9,
  });
  readonly reconciliation = new SheetRows('Reconciliation', {
    Cell: 25,
    Keys: 18,
    Result: 17,
    Filed: AMOUNT,
    'Mart value': AMOUNT,
    Scale: [9, 'amount'],
    Adjustments: AMOUNT,
    Expected: AMOUNT,
    'Filed less expected': AMOUNT,
    Tolerance: [13, 'amount'],
    'Mart column': 44,
    Remark: 40,
    Evidence: 40,
  });
  readonly adjustments = new SheetRows('Adjustments', {
    Cell: 25,
    Keys: 18,
    Amount: AMOUNT,
    Reason: [50, 'wrapped'],
    Maker: 22,
    Checker: 22,
    Time: 28,
    Match: 10,
    Evidence: 40,
    Line: 8,
  });
  /** What the facts say of the register of adjustments as a whole. */
  register: Pick<AdjustmentEvidence, 'status' | 'member'> | undefined;
  private readonly adjustmentLines = new Set<number>();
  private last: { kind?: StoredKind; cell?: Cell; source: string | null } = { source: null };

  add({ kind, keys: ownKeys, value, line, detail }: StoredFact): void {
    if (this.cells.cut) return;
    const { mart_source: mart, adjustments } = detail ?? kind.detail;
    if (kind !== this.last.kind)
      this.last = { kind, cell: parseCell(kind.cell ?? ''), source: mart && `${mart.table}.${mart.column}` };
    const { cell: place, source } = this.last;
    const [name, keys] = [nameOf(kind), keysText(ownKeys)];
    // A fact without a unit is no amount, however much it looks like one.
    const filed = value === null || kind.unit === null ? { text: value ?? 'nil' } : value;
    const result = (mart ? reconciliationOf(mart) : NOT_MAPPED).text;
    this.cells.add([
      name,
      place?.table,
      place?.row,
      place?.column,
      place?.sheet,
      keys,
      kind.label,
      filed,
      kind.unit,
      kind.decimals,
      result,
      source,
      kind.datapoint,
      kind.concept,
      kind.file,
      line,
    ]);
    this.register ??= kind.detail.adjustments;
    if (this.cells.cut) return;
    if (mart && mart.reason !== 'no_mart_value') {
      const amounts = [mart.value, mart.scale, mart.adjustment_total, mart.expected, mart.difference, mart.tolerance];
      const remark = mart.hint ?? (mart.reason && words(mart.reason));
      this.reconciliation.add([name, keys, result, filed, ...amounts, source, remark, mart.member]);
    }
    // One line of the register can concern several facts, and must not be added up twice.
    for (const entry of adjustments.entries) {
      if (this.adjustmentLines.has(entry.line)) continue;
      this.adjustmentLines.add(entry.line);
      const { cell, amount, reason, maker, checker, at, match } = entry;
      const people = [maker ?? 'not named', checker ?? 'not named'];
      this.adjustments.add([
        cell,
        keysText(entry.keys),
        amount,
        reason,
        ...people,
        at,
        match === 'partial' ? match : 'exact',
        adjustments.member,
        entry.line,
      ]);
    }
  }
}
