import { Dice } from './dice.js';

export const LAST_QUARTER = '2025-12-31';
export const THIS_QUARTER = '2026-03-31';
export const RATES = 'raw.rates';
export const BOOKS = ['raw.loans', 'raw.bonds', 'raw.corrections'];

/** Every table but the rates and the mart has these columns. In a source, `id` and `day` together are unique. */
const BOOK_TYPES = { id: 'integer', day: 'date', kind: 'text', ccy: 'text', amount: 'numeric', provision: 'numeric' };
const RATE_TYPES = { ccy: 'text', rate: 'numeric' };
export const COLUMNS = Object.keys(BOOK_TYPES);

export type Row = Record<string, string>;
export type SourceRows = Record<string, Row[]>;

const typesOf = (table: string) => (table === RATES ? RATE_TYPES : BOOK_TYPES);

export const columnsOf = (table: string) => Object.entries(typesOf(table)).map(([name, type]) => ({ name, type }));

export function createTable(table: string): string {
  const columns = columnsOf(table).map(({ name, type }) => `${name} ${type}`);
  return `create table ${table} (${columns.join(', ')})`;
}

/** Books share about half of their keys, so joins and merges meet both matched and unmatched rows. */
function bookRows(dice: Dice, ids: number): Row[] {
  const money = () => `${1e9 + dice.below(3e9)}.${10 + dice.below(90)}`;
  const keys = Array.from({ length: ids }, (_, id) =>
    [LAST_QUARTER, THIS_QUARTER].map((day) => ({ id: String(id + 1), day })),
  );
  return keys
    .flat()
    .filter(() => dice.percent(55))
    .map((key) => ({
      ...key,
      kind: dice.weighted({ loan: 2, bond: 1, swap: 1 }),
      ccy: dice.pick(['EUR', 'USD', 'GBP']),
      amount: `${dice.percent(20) ? '-' : ''}${money()}`,
      provision: money(),
    }));
}

/** Rows for the source tables, with keys drawn from this many ids. One currency has no rate. */
export function sourceRows(seed: number | string, tables: string[], ids: number): SourceRows {
  const dice = new Dice(`rows ${seed}`);
  const rates = ['EUR', 'USD'].map((ccy) => ({ ccy, rate: `1.${1000 + dice.below(9000)}` }));
  return Object.fromEntries(tables.map((table) => [table, table === RATES ? rates : bookRows(dice, ids)]));
}
