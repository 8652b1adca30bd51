import { groupsOf } from '../../base/collections.js';
import type { StoredFact } from '../../format/answer-reader.js';
import { detailOf } from '../../format/answer-reader.js';
import type { FactKind } from '../../format/fact.js';
import type { DirectoryCell } from '../../format/generated/types.js';
import { findingsOn } from '../grid/grid-view.js';
import { tableOf } from '../grid/tables.js';
import { reconciliationOf } from '../statuses.js';

/** The facts of one kind, as the build knows them. */
export interface FiledKind {
  address: string;
  kind: Pick<FactKind, 'cell'>;
  file: string;
  facts: number;
}

/** One filed table in figures. The last three count only the facts that the report holds. */
export interface FiledTable {
  table: string;
  /** The members that hold its facts. */
  parts: string[];
  cells: number;
  traced: number;
  facts: number;
  shown: number;
  reconciled: number;
  withFindings: number;
}

export function filedTables(kinds: readonly FiledKind[], cells: readonly DirectoryCell[]): Map<string, FiledTable> {
  const untraced = new Set(
    cells.flatMap(({ address, lineage_status }) => (lineage_status === 'traced' ? [] : address)),
  );
  const tables = new Map<string, FiledTable>();
  for (const [table, own] of groupsOf(kinds, ({ kind, file }) => tableOf({ cell: kind.cell, file }))) {
    const addresses = [...new Set(own.map(({ address }) => address))];
    tables.set(table, {
      table,
      parts: [],
      cells: addresses.length,
      traced: addresses.filter((address) => !untraced.has(address)).length,
      facts: own.reduce((sum, { facts }) => sum + facts, 0),
      shown: 0,
      reconciled: 0,
      withFindings: 0,
    });
  }
  return tables;
}

/** Counts a fact that the report holds. */
export function countIn(table: FiledTable, fact: StoredFact): void {
  if (table.parts.at(-1) !== fact.member) table.parts.push(fact.member);
  table.shown++;
  if (reconciliationOf(detailOf(fact).mart_source).tone === 'good') table.reconciled++;
  if (findingsOn(fact).length > 0) table.withFindings++;
}
