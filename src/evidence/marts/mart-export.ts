import { groupsOf, remembered } from '../../base/collections.js';
import type { SourceFile } from '../../base/source-file.js';
import { headerKey } from '../../base/tables/headers.js';
import { readPlainTable } from '../../base/tables/read-table.js';
import type { TableRow } from '../../base/tables/table-row.js';
import type { Series } from '../../format/bundle-info.js';
import type { Fact } from '../../format/fact.js';
import { factIndex, type Match } from '../fact-index.js';
import { comparable, type RowCondition } from '../mapping/row-conditions.js';
import { scopedRows } from '../row-scope.js';
import type { MartValue } from './mart-values.js';

/** The rows about a fact among those that meet some conditions, or a column that the export lacks. */
type RowFinder = (conditions: RowCondition[], fact: Fact) => Match<MartValue>[] | { lacks: string };

/** How databases write NULL in an export. */
export const NULL = /^(?:null|\\N)$/i;

/** The export of one mart, wide or long, as `screenExport` stored it. */
export class ExportedMart {
  readonly table: string;
  readonly member: string;
  private readonly name: string;
  private readonly series: Series;
  private readonly content: ReturnType<typeof readPlainTable>;
  private readonly headers: Map<string, string>;
  private readonly finders = new Map<string, RowFinder>();
  private readonly views = new Map<string, ReturnType<ExportedMart['viewBy']>>();
  private readonly spellings = new Map<string, string>();

  constructor(file: SourceFile, table: string, series: Series) {
    this.table = table;
    this.member = file.member;
    this.name = file.name;
    this.series = series;
    this.content = readPlainTable(file);
    this.headers = new Map(this.content.columns.map((header) => [headerKey(header), header]));
  }

  /** The values of a column in the rows that meet the conditions and may be about the fact. */
  valuesOf(column: string, conditions: RowCondition[], fact: Fact): ReturnType<RowFinder> {
    const shape = conditions.map(({ column: name, comparison }) => `${name}\0${comparison}`).join('\0');
    return remembered(this.finders, `${column}\0${shape}`, () => this.finder(column, conditions, shape))(
      conditions,
      fact,
    );
  }

  private headerOf(column: string): string | undefined {
    return this.headers.get(headerKey(column));
  }

  /** The same text for every spelling of the conditions' values. A few codes recur in every row. */
  private keyOf(conditions: RowCondition[], textOf: (condition: RowCondition, position: number) => string): string {
    const values = conditions.map((condition, position) => {
      const value = textOf(condition, position);
      if (condition.comparison === 'key') return comparable(value, 'key');
      return remembered(this.spellings, value, () => comparable(value, 'code'));
    });
    return values.join('\0');
  }

  /** The rows that count, by their values in the conditions' columns. The mapping decides what those columns mean. */
  private viewBy(conditions: RowCondition[]) {
    const picking = conditions.map(({ column }) => this.headerOf(column) ?? '');
    const otherHeaders = this.content.columns.filter((header) => !picking.includes(header));
    const { rows, currenciesOf } = scopedRows(this.name, { ...this.content, otherHeaders }, this.series);
    const textOf = (row: TableRow<string>, position: number) => row.other(picking[position] ?? '').replace(NULL, '');
    const groups = groupsOf(rows, (row) => this.keyOf(conditions, (_, position) => textOf(row, position)));
    return { groups, otherHeaders, currenciesOf };
  }

  private finder(column: string, shape: RowCondition[], shapeKey: string): RowFinder {
    const header = this.headerOf(column);
    const lacking = shape.find((condition) => !this.headerOf(condition.column));
    if (!header || lacking) return () => ({ lacks: lacking?.column ?? column });
    const { groups, otherHeaders, currenciesOf } = remembered(this.views, shapeKey, () => this.viewBy(shape));
    const indexes = new Map<string, (fact: Fact) => Match<MartValue>[]>();

    const indexOf = (rows: TableRow<string>[]) => {
      const values = rows.map((row): MartValue => {
        const isText = row.holdsWords(header);
        const others: MartValue['others'] = {};
        for (const key of otherHeaders) {
          const text = row.other(key);
          if (text && !NULL.test(text)) others[key] = text;
        }
        const value = isText ? null : (row.amount(header) ?? null);
        const { table, member } = this;
        const currencies = currenciesOf(row, header);
        return { table, column, member, line: row.line, value, isText, currencies, target: null, others };
      });
      return factIndex(values);
    };
    return (conditions, fact) => {
      const key = this.keyOf(conditions, ({ value }) => value);
      const rows = groups.get(key) ?? [];
      return (rows.length > 1 ? remembered(indexes, key, () => indexOf(rows)) : indexOf(rows))(fact);
    };
  }
}
