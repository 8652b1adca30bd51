import { addTo, distinct, remembered } from '../../base/collections.js';
import type { Check, UncoveredColumn } from '../../format/generated/types.js';
import { examinedData, isAdverse } from './read-report.js';

/** How the checks of one table bear on a path that reads some of its columns. */
export interface TableShare {
  onColumns: Check[];
  onTable: Check[];
  undetermined: Check[];
  otherExceptions: Check[];
  uncovered: UncoveredColumn[];
}

/** The checks of one table version, sorted once for the thousands of paths that pass through it. */
export class TableChecks {
  readonly all: readonly Check[];
  private readonly name: Pick<UncoveredColumn, 'namespace' | 'table'>;
  private readonly positions: Map<Check, number>;
  private readonly onTable: Check[];
  private readonly onColumns: Check[];
  private readonly adverse: Check[];
  private readonly byColumn = new Map<string, Check[]>();
  private readonly shares = new Map<string, TableShare>();

  constructor(namespace: string | null, table: string, checks: readonly Check[]) {
    this.all = checks;
    this.name = { namespace, table };
    this.positions = new Map(checks.map((check, position) => [check, position]));
    this.onTable = checks.filter(({ scope }) => scope === 'table');
    this.onColumns = checks.filter(({ scope }) => scope === 'column');
    this.adverse = this.onColumns.filter(isAdverse);
    for (const check of this.onColumns)
      for (const column of check.columns) addTo(this.byColumn, column.toLowerCase(), check);
  }

  /** `known` are the columns that are certainly on the path. The same columns give the same object. */
  shareOf(known: readonly string[], allKnown: boolean): TableShare {
    return remembered(this.shares, `${allKnown}\0${known.join('\0')}`, () => this.share(distinct(known), allKnown));
  }

  private share(known: string[], allKnown: boolean): TableShare {
    const checksOn = (column: string): Check[] => this.byColumn.get(column.toLowerCase()) ?? [];
    const positionOf = (check: Check): number => this.positions.get(check) ?? 0;
    const onPath = new Set(known.flatMap(checksOn));
    const isOffPath = (check: Check): boolean => !onPath.has(check);
    const unchecked = known.filter((column) => !checksOn(column).some(examinedData));
    const table_checked = this.onTable.some(examinedData);
    return {
      onColumns: [...onPath].sort((a, b) => positionOf(a) - positionOf(b)),
      onTable: this.onTable,
      undetermined: allKnown ? [] : this.onColumns.filter(isOffPath),
      otherExceptions: allKnown ? this.adverse.filter(isOffPath) : [],
      uncovered: [...unchecked, ...(allKnown ? [] : [null])].map((column) => ({ ...this.name, column, table_checked })),
    };
  }
}
