import type { XlsxSheet } from '../../base/tables/xlsx-sheet.js';
import type { DiffChange, DiffFact } from '../../format/generated/types.js';
import type { DiffStream } from '../../questions/diff/comparison.js';
import {
  AMOUNT,
  CELL,
  type Columns,
  gapsSheet,
  keysJson,
  sheet,
  type Value,
  valueColumns,
  WIDE,
  WRAPPED,
  yesNo,
} from '../sheets.js';
import type { Export } from './save-table.js';

/** The source rows of the changes that have them. */
function rowsSheet(changes: DiffChange[]): XlsxSheet {
  const rows = () => changes.flatMap(({ cell, keys, rows = [] }) => rows.map((row) => ({ cell, keys, row })));
  return sheet('Rows', rows, {
    cell: [({ cell }) => cell, CELL],
    keys: ({ keys }) => keysJson(keys),
    table: [({ row }) => row.table, WIDE],
    key: [({ row }) => keysJson(row.key), WIDE],
    before: [({ row }) => row.before, AMOUNT],
    with_old_sql: [({ row }) => row.with_old_sql, AMOUNT],
    after: [({ row }) => row.after, AMOUNT],
    difference: [({ row }) => row.difference, AMOUNT],
  });
}

export function diffExport({ before, after, changes: all, rest }: DiffStream, hasRows = false): Export {
  const withRows: DiffChange[] = [];
  async function* changes(): AsyncIterable<DiffChange> {
    for await (const change of all) {
      if (change.rows) withRows.push(change);
      yield change;
    }
  }
  const martOf = (fact: DiffFact | null) => fact?.mart && `${fact.mart.table}.${fact.mart.column} × ${fact.mart.scale}`;
  const adjustmentsOf = (fact: DiffFact | null) => fact?.adjustments.entries.map(({ amount }) => amount).join(' ');
  const sides = (read: (fact: DiffFact | null) => Value | undefined, name: string): Columns<DiffChange> => ({
    [`before_${name}`]: (change) => read(change.before_fact),
    [`after_${name}`]: (change) => read(change.after_fact),
  });
  // A side read without its taxonomy has no unit, and yet a difference shows that it is an amount.
  const unitOf = (fact: DiffFact | null, { difference }: DiffChange) => fact?.unit ?? difference;
  const details = () => {
    const { paths, sql, filing_indicators: indicators } = rest();
    const row = (path: number | null, what: string, subject: string, old: string | null, now: string | null) => ({
      path,
      what,
      subject,
      old,
      now,
    });
    return [
      ...indicators.map((one) => row(null, 'filing indicator', one.template, yesNo(one.before), yesNo(one.after))),
      ...paths.flatMap(({ id, ...path }) => [
        ...path.sql.map((at) => row(id, 'sql', sql[at]?.table ?? '', null, null)),
        ...path.steps.map((one) => row(id, 'step', `${one.table}.${one.column ?? '?'}`, one.before, one.after)),
        ...path.source_files.map((one) =>
          row(id, 'source file', one.location, one.before.join(' '), one.after.join(' ')),
        ),
        ...path.runs.map((one) => row(id, 'run', one.job, one.before.join(' '), one.after.join(' '))),
        ...path.files.map((one) => row(id, `${one.kind} file`, one.table, one.before, one.after)),
      ]),
    ];
  };
  const sqlLines = () =>
    rest().sql.flatMap(({ table, diff, kind }) => diff.split('\n').map((line) => ({ table, line, kind })));
  return [
    sheet('Changes', changes, {
      cell: [({ cell }) => cell, CELL],
      keys: ({ keys }) => keysJson(keys),
      label: [({ label }) => label, { width: 32 }],
      change: ({ change }) => change,
      ...valueColumns<DiffChange>('before', (one) => ({ value: one.before, unit: unitOf(one.before_fact, one) })),
      ...valueColumns<DiffChange>('after', (one) => ({ value: one.after, unit: unitOf(one.after_fact, one) })),
      difference: [({ difference }) => difference, AMOUNT],
      also_changed: ({ also_changed }) => also_changed.join(' '),
      not_compared: ({ not_compared }) => not_compared.join(' '),
      logic: ({ logic }) => logic,
      redefined: ({ redefined }) => yesNo(redefined),
      ...sides((fact) => fact?.unit, 'unit'),
      ...sides(
        (fact) => (fact?.decimals && /^-?\d+$/.test(fact.decimals) ? Number(fact.decimals) : fact?.decimals),
        'decimals',
      ),
      ...sides(martOf, 'mart'),
      ...sides(adjustmentsOf, 'adjustments'),
      path: ({ path }) => path,
    }),
    ...(hasRows ? [rowsSheet(withRows)] : []),
    sheet('Paths', details, {
      path: ({ path }) => path,
      differs: ({ what }) => what,
      subject: [({ subject }) => subject, WIDE],
      before: [({ old }) => old, WRAPPED],
      after: [({ now }) => now, WRAPPED],
    }),
    sheet('SQL', sqlLines, {
      table: [({ table }) => table, WIDE],
      diff: [({ line }) => line, { width: 120 }],
      kind: ({ kind }) => kind,
    }),
    sheet('Bundles', () => Object.entries({ before, after }), {
      side: ([side]) => side,
      entity: [([, { entity }]) => entity, { width: 30 }],
      module: ([, { module }]) => module,
      reference_date: ([, { reference_date }]) => reference_date,
      version: ([, { version }]) => version,
      module_version: ([, { module_version }]) => module_version,
      stated_reason: [([, { stated_reason }]) => stated_reason, WRAPPED],
      bundle_id: [([, { bundle_id }]) => bundle_id, WIDE],
    }),
    gapsSheet(() => rest().gaps),
  ];
}
