import { distinct } from '../../base/collections.js';
import type { Keys } from '../../format/generated/types.js';
import { partsOf, type RowsBehind, tableHead } from '../../questions/rows/rows.js';
import type { RowChoice } from '../../recompute/rows/source-rows.js';
import { AMOUNT, CELL, type Columns, sheet, WIDE } from '../sheets.js';
import type { Export } from './save-table.js';

interface Line {
  part: string | null;
  table: string;
  status: 'counted' | 'left out' | 'rest';
  key?: Keys;
  contribution?: string | null;
  step?: string;
  reason?: string;
}

async function* linesOf(rows: RowsBehind, choice: RowChoice): AsyncIterable<Line> {
  for (const [part, { tables }] of partsOf(rows))
    for (const source of tables) {
      const { table, sums } = source.traced;
      for await (const page of source.rows(choice))
        for (const row of page) yield { part, table, status: 'counted', ...row };
      if (sums && sums.rest !== '0' && !choice.sample) yield { part, table, status: 'rest', contribution: sums.rest };
      for await (const page of source.leftOut(choice))
        for (const row of page) yield { part, table, status: 'left out', ...row };
    }
}

type Total = Pick<Line, 'part' | 'table' | 'step' | 'reason'> & {
  status: 'exported' | 'left out' | 'counted';
  column?: string | null;
  rows: number;
  total: string | null;
};

/** For each table: all its rows, those that each step left out, and what the others contribute. */
async function* totalsOf(rows: RowsBehind): AsyncIterable<Total> {
  for (const [part, { tables }] of partsOf(rows))
    for (const source of tables) {
      const { table, column, column_total, left_out_counts: counts, row_count, total } = await tableHead(source);
      yield { part, table, status: 'exported', column, rows: source.traced.loaded.profile.rows, total: column_total };
      for (const count of counts) yield { part, table, status: 'left out', column, ...count };
      yield { part, table, status: 'counted', rows: row_count, total };
    }
}

function aboutRows(rows: RowsBehind, { sample }: RowChoice): [string, string | null][] {
  const { bundle_id: bundle, cell, keys, filed, status } = rows.head;
  const parts = partsOf(rows).flatMap(([part, { value, reason, otherTables }]): [string, string | null][] => [
    [part ?? 'recomputed', value],
    ['not a sum', reason],
    ...otherTables.map(({ table, reason: why }): [string, string] => [`not listed: ${table}`, why]),
  ]);
  const drawn = sample && { sample: String(sample.size), seed: sample.seed };
  return [...Object.entries({ bundle, cell, ...keys, filed, status, ...drawn }), ...parts].filter(([, text]) => text);
}

/** One list of all rows. The contributions of each part and table add up to that part's value. */
export function rowsExport(rows: RowsBehind, choice: RowChoice): Export {
  const sources = partsOf(rows).flatMap(([, { tables }]) => tables);
  const keys = distinct(sources.flatMap(({ key }) => key.map(({ name }) => name)));
  // A header is written as it is, so only a plain name goes into it.
  const headerOf = (name: string, at: number) => `key_${/^\w+$/.test(name) ? name : at + 1}`;
  const keyColumns: Columns<Line> = Object.fromEntries(
    keys.map((name, at) => [headerOf(name, at), [({ key }: Line) => key?.[name], CELL]]),
  );
  return [
    sheet<Line>('Rows', () => linesOf(rows, choice), {
      ...(rows.ratio && { part: ({ part }: Line) => part }),
      table: [({ table }) => table, WIDE],
      status: ({ status }) => status,
      ...keyColumns,
      contribution: [({ contribution }) => contribution, AMOUNT],
      step: [({ step }) => step, WIDE],
      does_not_meet: [({ reason }) => reason, WIDE],
    }),
    sheet<Total>('Totals', () => totalsOf(rows), {
      ...(rows.ratio && { part: ({ part }: Total) => part }),
      table: [({ table }) => table, WIDE],
      status: ({ status }) => status,
      rows: ({ rows: count }) => count,
      column: ({ column }) => column,
      total: [({ total }) => total, AMOUNT],
      step: [({ step }) => step, WIDE],
      does_not_meet: [({ reason }) => reason, WIDE],
    }),
    sheet('About', () => aboutRows(rows, choice), {
      name: [([name]) => name, CELL],
      value: [([, text]) => text, WIDE],
    }),
  ];
}
