import { groupsOf, remembered } from '../../base/collections.js';
import { headerKey } from '../../base/tables/headers.js';
import { factIndex } from '../../evidence/fact-index.js';
import { comparisonOf } from '../../evidence/mapping/apply-entry.js';
import { placeholderFiller } from '../../evidence/mapping/placeholders.js';
import { type Comparison, comparable } from '../../evidence/mapping/row-conditions.js';
import type { Fact } from '../../format/fact.js';
import type { Rule } from './candidates.js';
import { agrees, amountOf, type FiledCell, roundedKey } from './filed-cells.js';
import type { ExportCell, ExportRow, MartExport } from './read-export.js';

/** What a rule finds for a cell. */
export interface Trial {
  cell: FiledCell;
  /** Every fact of the cell has its filed value there. */
  isExplained: boolean;
  /** The agreeing amounts other than nought, rounded. */
  amounts: number[];
  /** The cells of the export that it reads. */
  places: ExportCell[];
}

/** Looks facts up in one export as packaging will. Rules with the same `where` share an index. */
export class RuleTrials {
  private readonly mart: MartExport;
  private readonly headers: Map<string, string>;
  private readonly views = new Map<string, ReturnType<RuleTrials['viewBy']>>();
  private readonly spellings = new Map<string, string>();

  constructor(mart: MartExport) {
    this.mart = mart;
    this.headers = new Map(mart.headers.map((header) => [headerKey(header), header]));
  }

  /** Undefined where the rule finds no single value for any fact of the cell. */
  of({ column, where }: Rule, cell: FiledCell): Trial | undefined {
    const rowOf = remembered(this.views, JSON.stringify(where), () => this.viewBy(Object.entries(where)));
    const trial: Trial = { cell, isExplained: true, amounts: [], places: [] };
    for (const fact of cell.facts) {
      if (fact.value === null) continue;
      const fill = placeholderFiller(fact.kind);
      const header = this.headers.get(headerKey(fill(column, fact.keys)));
      if (header === undefined) return undefined;
      const place = rowOf(fact, fill)?.cells.get(header);
      const isSame = place !== undefined && agrees(fact, place);
      const amount = isSame ? roundedKey(amountOf(fact) ?? '0', fact.kind.decimals) : undefined;
      trial.isExplained &&= isSame;
      if (amount !== undefined) trial.amounts.push(amount);
      if (place) trial.places.push(place);
    }
    return trial.places.length > 0 ? trial : undefined;
  }

  private spelled(text: string, comparison: Comparison): string {
    return remembered(this.spellings, comparison + text, () => comparable(text, comparison));
  }

  private viewBy(where: [header: string, text: string][]) {
    const { rows, keyHeaders } = this.mart;
    const conditions = where.map(([header, text]) => ({ header, text, comparison: comparisonOf(text) }));
    const keyOf = (textOf: (condition: (typeof conditions)[number]) => string) =>
      conditions.map((condition) => this.spelled(textOf(condition), condition.comparison)).join('\0');
    const groups = groupsOf(rows, ({ cells }) => keyOf(({ header }) => cells.get(header)?.text ?? ''));
    const addressed = (row: ExportRow) => {
      const keys = keyHeaders.filter((header) => row.cells.has(header));
      return {
        row,
        target: null,
        others: Object.fromEntries(keys.map((key) => [key, row.cells.get(key)?.text ?? ''])),
      };
    };
    const indexOf = (key: string) => factIndex((groups.get(key) ?? []).map(addressed));
    const indexes = new Map<string, ReturnType<typeof indexOf>>();
    return (fact: Fact, fill: ReturnType<typeof placeholderFiller>): ExportRow | undefined => {
      const key = keyOf(({ text }) => fill(text, fact.keys));
      const size = groups.get(key)?.length ?? 0;
      if (size === 0 || (size > 1 && keyHeaders.length === 0)) return undefined;
      const matches = remembered(indexes, key, () => indexOf(key))(fact);
      return matches.length === 1 ? matches[0]?.row.row : undefined;
    };
  }
}
