import { addTo, distinct, groupsOf, remembered } from '../base/collections.js';
import type { Table } from '../base/tables/read-table.js';
import type { TableRow } from '../base/tables/table-row.js';
import { counted, listed } from '../base/wording.js';
import type { Series } from '../format/bundle-info.js';
import { type Finding, finding } from '../format/notices.js';
import { ruleForColumn, scopeRuleOf, type Topic } from './scope-columns.js';
import { notApplied } from './table-findings.js';

/** How a bundle's list of what was removed names these rows. */
export const ROWS_SET_ASIDE = 'rows that are not for this filing';

/** A row that is not for this filing, and the cell that says so. */
export interface SetAside {
  line: number;
  topic: Topic;
  header: string;
  value: string;
}

export interface ScopedRows<Column extends string> {
  /** The rows that count. */
  rows: TableRow<Column>[];
  setAside: SetAside[];
  linesOfOtherPeriods: number[];
  findings: Finding[];
  /** The currencies that a row states for an amount: in the amount, in its header, or in a column. */
  currenciesOf(row: TableRow<Column>, amount: Column): string[];
}

const linesOf = (lines: number[]): string => `line ${listed(lines.map(String))}`;

function setAsideFindings(name: string, setAside: SetAside[]): Finding[] {
  return [...groupsOf(setAside, ({ header }) => header)].map(([header, rows]) => {
    const values = listed(distinct(rows.map(({ value }) => value)));
    const which = `${counted(rows.length, 'row')} (${linesOf(rows.map(({ line }) => line))})`;
    const message = `Set aside as not for this filing: ${which}, where "${header}" is ${values}.`;
    return finding('ROWS_SET_ASIDE', name, message, 'If such a row belongs to this filing, correct it.');
  });
}

/**
 * Applies a table's scope columns. Without a `series`, every row counts. `results` are the statuses that say how a row
 * came out, not whether it counts.
 */
export function scopedRows<Column extends string>(
  name: string,
  table: Table<Column>,
  series?: Series,
  results?: RegExp,
): ScopedRows<Column> {
  const columns = table.otherHeaders.flatMap((header) => {
    const values = () => table.rows.map((row) => row.other(header));
    const rule = series ? ruleForColumn(header, values, series) : scopeRuleOf(header);
    return rule ? { header, ...rule, verdicts: new Map<string, { counts: boolean | undefined }>() } : [];
  });
  const rows: TableRow<Column>[] = [];
  const setAside: SetAside[] = [];
  const unknown = new Map<string, number[]>();
  for (const row of table.rows) {
    const cells = columns.map(({ header, topic, counts, verdicts }) => {
      const value = row.other(header);
      const isResult = () => topic === 'status' && results?.test(value);
      return {
        header,
        topic,
        value,
        ...remembered(verdicts, value, () => ({ counts: !series || isResult() || counts(value, series) })),
      };
    });
    const against = cells.find(({ counts }) => counts === false);
    if (against) {
      setAside.push({ line: row.line, topic: against.topic, header: against.header, value: against.value });
      continue;
    }
    rows.push(row);
    for (const { header, counts } of cells) if (counts === undefined) addTo(unknown, header, row.line);
  }
  const doubts = [...unknown].map(([header, lines]) => {
    const problem = `its value is not understood in ${linesOf(lines)}. Such rows count as they are`;
    return notApplied(name, header, problem);
  });
  const ofCurrency = columns.filter(({ topic }) => topic === 'currency');
  return {
    rows,
    setAside,
    linesOfOtherPeriods: setAside.filter(({ topic }) => topic === 'period').map(({ line }) => line),
    findings: [...setAsideFindings(name, setAside), ...doubts],
    currenciesOf(row, amount) {
      const stated = [row.currency(amount) ?? '', ...ofCurrency.map(({ header }) => row.other(header).toUpperCase())];
      return stated.filter((code) => /^[A-Z]{3}$/.test(code));
    },
  };
}

/** The stated currency that is not the filed unit, if that is a currency. */
export function otherCurrency(currencies: readonly string[], unit: string | null): string | undefined {
  return /^[A-Z]{3}$/.test(unit ?? '') ? currencies.find((code) => code !== unit) : undefined;
}
