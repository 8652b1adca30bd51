import { keysText, words, wordsFor } from '../../base/wording.js';
import { nameOf } from '../../format/address.js';
import { detailOf } from '../../format/answer-reader.js';
import { type Cell, parseCell } from '../../format/cell.js';
import type { AdjustmentEntry, AdjustmentEvidence, MartSource, StoredKind } from '../../format/generated/types.js';
import type { StoredFact } from '../../format/stored-answers.js';
import { AMOUNT, CappedSheet, CELL, filedValue, NARROW, TIME, WIDE, WRAPPED } from '../sheets.js';
import { NOT_MAPPED, reconciliationOf } from '../statuses.js';
import { ReconciliationsSheet } from './reconciliations-sheet.js';

interface FactRow extends Pick<StoredFact, 'kind' | 'keys' | 'value' | 'line'> {
  cell: Cell | undefined;
  martColumn: string | null;
  mart: MartSource | null;
}

const MATCHES = { exact: 'exact', other_cell: 'exact', partial: 'partial' };

const filed = ({ value, kind }: FactRow) => filedValue(value, kind);

const result = ({ mart }: FactRow): string => (mart ? reconciliationOf(mart) : NOT_MAPPED).text;

/** The sheets that have a row for a fact: its value, its comparison with the mart, its adjustments. */
export class FactSheets {
  readonly cells = new CappedSheet<FactRow>('Cells', {
    Cell: [({ kind }) => nameOf(kind), CELL],
    Table: [({ cell }) => cell?.table, NARROW],
    Row: [({ cell }) => cell?.row, NARROW],
    Column: [({ cell }) => cell?.column, NARROW],
    Sheet: [({ cell }) => cell?.sheet, NARROW],
    Keys: ({ keys }) => keysText(keys),
    Label: [({ kind }) => kind.label, WIDE],
    Value: [filed, AMOUNT],
    Unit: [({ kind }) => kind.unit, NARROW],
    Decimals: [({ kind }) => kind.decimals, NARROW],
    Reconciliation: result,
    'Mart column': [({ martColumn }) => martColumn, WIDE],
    Datapoint: ({ kind }) => kind.datapoint,
    Concept: ({ kind }) => kind.concept,
    File: [({ kind }) => kind.file, CELL],
    Line: [({ line }) => line, NARROW],
  });
  readonly reconciliation = new CappedSheet<FactRow>('Reconciliation', {
    Cell: [({ kind }) => nameOf(kind), CELL],
    Keys: ({ keys }) => keysText(keys),
    Result: [result, CELL],
    Filed: [filed, AMOUNT],
    'Mart value': [({ mart }) => mart?.value, AMOUNT],
    Scale: [({ mart }) => mart?.scale, { ...AMOUNT, ...NARROW }],
    Adjustments: [({ mart }) => mart?.adjustment_total, AMOUNT],
    Expected: [({ mart }) => mart?.expected, AMOUNT],
    'Filed less expected': [({ mart }) => mart?.difference, AMOUNT],
    Tolerance: [({ mart }) => mart?.tolerance, AMOUNT],
    'Mart column': [({ martColumn }) => martColumn, WIDE],
    Remark: [({ mart }) => mart?.hint ?? words(mart?.reason ?? ''), WIDE],
    Evidence: [({ mart }) => mart?.member, WIDE],
  });
  readonly adjustments = new CappedSheet<AdjustmentEntry>('Adjustments', {
    Cell: [({ cell }) => cell, CELL],
    Keys: ({ keys }) => keysText(keys),
    Amount: [({ amount }) => amount, AMOUNT],
    Reason: [({ reason }) => reason, WRAPPED],
    Maker: [({ maker }) => maker ?? 'not named', CELL],
    Checker: [({ checker }) => checker ?? 'not named', CELL],
    Time: [({ at }) => at, TIME],
    Match: [({ match }) => wordsFor(MATCHES, match), NARROW],
    Evidence: [() => this.register?.member, WIDE],
    Line: [({ line }) => line, NARROW],
  });
  readonly withOthers = new ReconciliationsSheet();
  /** What the facts say of the register of adjustments as a whole. */
  register: Pick<AdjustmentEvidence, 'status' | 'member'> | undefined;
  private readonly adjustmentLines = new Set<number>();
  /** Facts of one kind follow each other, so what they share is worked out once. */
  private last: { kind?: StoredKind; cell?: Cell; martColumn: string | null } = { martColumn: null };

  add(fact: StoredFact): void {
    const { kind, keys, value, line } = fact;
    this.withOthers.add(fact);
    if (this.cells.cut) return;
    const { mart_source: mart, adjustments } = detailOf(fact);
    if (kind !== this.last.kind)
      this.last = { kind, cell: parseCell(kind.cell ?? ''), martColumn: mart && `${mart.table}.${mart.column}` };
    const row = { kind, keys, value, line, mart, cell: this.last.cell, martColumn: this.last.martColumn };
    this.cells.add(row);
    this.register ??= kind.detail.adjustments;
    if (this.cells.cut) return;
    if (mart && mart.reason !== 'no_mart_value') this.reconciliation.add(row);
    // One line of the register can concern several facts, and must not be added up twice.
    for (const entry of adjustments.entries) {
      if (!this.adjustmentLines.has(entry.line)) this.adjustments.add(entry);
      this.adjustmentLines.add(entry.line);
    }
  }
}
