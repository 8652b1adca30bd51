import { groupsOf } from '../../base/collections.js';
import { joined, keysText } from '../../base/wording.js';
import type { DirectoryCell, FactPartRange } from '../../format/generated/types.js';
import type { StoredFact } from '../../format/stored-answers.js';
import { amountText } from '../amounts.js';
import { shortened } from '../display.js';
import { waiversText } from '../sections/checks.js';
import { adjustmentText, locationText, martMeasure } from '../sections/figure.js';
import { checkStatus, reconciliationOf } from '../statuses.js';

const MOST_CELLS = 25_000;
const MOST_FACTS_OF_A_CELL = 100;
const MOST_TEXT = 300;
const SAID_IN_THE_ROW = ['CELLS_UNMAPPED', 'CELL_NOT_VERIFIED'];

export interface ListedCell {
  cell: DirectoryCell;
  rows: ReturnType<typeof factRow>[];
}

function factRow({ kind, keys, value, line, detail }: StoredFact) {
  const { mart_source: mart, adjustments, validator_messages: messages } = detail ?? kind.detail;
  const findings = [...kind.detail.findings, ...(detail?.findings ?? [])];
  const gaps = [...kind.detail.gaps, ...(detail?.gaps ?? [])].filter(({ code }) => !SAID_IN_THE_ROW.includes(code));
  const notes = [
    ...[...findings, ...gaps].map(({ message }) => message),
    ...adjustments.entries.map((entry) => `Adjusted by ${adjustmentText(entry)}`),
    ...messages.map((check) =>
      joined([`${checkStatus(check).text}: ${check.name}.`, check.message, waiversText(check)], ' '),
    ),
  ];
  return {
    keys: shortened(keysText(keys), MOST_TEXT),
    value: shortened(amountText(value, kind), MOST_TEXT),
    location: joined([kind.decimals && `decimals ${kind.decimals}`, locationText({ file: kind.file, line })]),
    declared: kind.cell_basis === 'declared',
    mart: mart?.value ? amountText(mart.value, martMeasure(mart, kind)) : '',
    reconciliation: reconciliationOf(mart),
    adverse: findings.length > 0,
    notes: shortened(notes.join('\n'), 5 * MOST_TEXT),
  };
}

/** The cells that the report lists. Each gets one row, and those with many facts share the rows that are left. */
export class CellListing {
  readonly cells: ListedCell[];
  /** How many cells are beyond the limit. */
  readonly unlisted: number;
  /** The fact of each mart column that feeds no other, by the id of its trace. */
  readonly soleFacts = new Map<number, StoredFact>();
  readonly factsOfTrace = new Map<number, number>();
  private readonly byAddress: Map<string, ListedCell[]>;
  private readonly share: number;

  constructor(directory: readonly DirectoryCell[]) {
    this.cells = directory.slice(0, MOST_CELLS).map((cell) => ({ cell, rows: [] }));
    this.unlisted = directory.length - this.cells.length;
    for (const { trace, facts } of directory) this.factsOfTrace.set(trace, (this.factsOfTrace.get(trace) ?? 0) + facts);
    this.byAddress = groupsOf(this.cells, ({ cell }) => cell.address);
    const open = this.cells.filter(({ cell }) => cell.facts > 1).length;
    this.share = Math.min(1 + Math.floor((MOST_CELLS - this.cells.length) / Math.max(open, 1)), MOST_FACTS_OF_A_CELL);
  }

  /** How many of a part's cells still have room for a fact. */
  wantedIn({ first, last }: FactPartRange): number {
    return this.cells.filter(
      ({ cell, rows }) =>
        rows.length < Math.min(cell.facts, this.share) && first.address <= cell.address && cell.address <= last.address,
    ).length;
  }

  add(fact: StoredFact): void {
    const { address, trace, label } = fact.kind;
    const listed = this.byAddress.get(address)?.find(({ cell }) => cell.trace === trace.id && cell.label === label);
    if (!listed || listed.rows.length >= this.share) return;
    listed.rows.push(factRow(fact));
    if (this.factsOfTrace.get(trace.id) === 1) this.soleFacts.set(trace.id, fact);
  }
}
