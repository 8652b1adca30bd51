import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvBytes } from '../../../src/base/tables/write-csv.js';
import { parseCell } from '../../../src/format/cell.js';
import { minute, run, runId, type TestRun } from '../../support/pipeline-events.js';
import { SUBMITTED_MINUTE } from './submission.js';

export interface FiledValue {
  cell: string;
  keys: Record<string, string>;
  value: string;
}

const WIDEST_MART = 500;
const slug = (text: string) => text.toLowerCase().replace(/\W/g, '_');
const tableOf = (cell: string) => parseCell(cell).table;

/** A chain in which each model joins the two before it. Every mart reads the last. */
function sharedModels(count: number): TestRun[] {
  const tables = ['db.raw.collateral', 'db.raw.exposures'];
  for (let at = 0; at < count; at++) tables.push(`db.work.step_${at}`);
  return tables.slice(2).map((writes, at) => {
    const [right, left] = tables.slice(at, at + 2);
    const sql = `select a.id, a.class, a.amount + b.amount as amount from ${left} a join ${right} b on a.id = b.id where a.amount > ${at}`;
    return { name: `step-${at}`, at: 1 + at, reads: [left, right], writes, sql: `create table ${writes} as ${sql}` };
  });
}

function model(writes: string, reads: string[], query: string, position: number): TestRun {
  const start = 500 + position / 10;
  return { name: `m-${position}`, at: [start, start + 0.05], reads, writes, sql: `create table ${writes} as ${query}` };
}

function cellsByTable(facts: FiledValue[]): Map<string, string[]> {
  const tables = new Map<string, string[]>();
  for (const cell of new Set(facts.map((fact) => fact.cell))) {
    if (!tables.has(tableOf(cell))) tables.set(tableOf(cell), []);
    tables.get(tableOf(cell)).push(cell);
  }
  return tables;
}

/** A mart column and a mapping entry for each cell. */
function wideForm(facts: FiledValue[], shared: string, keyNames: string[]) {
  const runs: TestRun[] = [];
  const marts = new Map<string, string>();
  for (const [table, cells] of cellsByTable(facts)) {
    const feed = `db.raw.${slug(table)}`;
    for (let first = 0; first < cells.length; first += WIDEST_MART) {
      const mart = `db.mart.${slug(table)}_${first / WIDEST_MART}`;
      const own = cells.slice(first, first + WIDEST_MART);
      const sums = own.map(
        (cell) => `sum(case when s.class = '${cell}' then s.amount * f.factor end) as ${slug(cell)}`,
      );
      const query = `select ${sums.join(',\n')} from ${shared} s join ${feed} f on f.id = s.id`;
      runs.push(model(mart, [shared, feed], query, runs.length));
      for (const cell of own) marts.set(cell, mart);
    }
  }
  const rowOf = ({ cell, keys, value }) => [
    marts.get(cell),
    slug(cell),
    value,
    cell,
    ...keyNames.map((key) => keys[key]),
  ];
  return {
    runs,
    marts: [...new Set(marts.values())],
    mappings: [...marts].map(([cell, mart]) => ({ cell, source_table: mart, source_column: slug(cell) })),
    values: [['table', 'column', 'value', 'cell', ...keyNames], ...facts.map(rowOf)],
    martValues: 'wide.csv',
  };
}

/** One mart with a row for each fact, which is the union of a model for each table, and one mapping entry. */
function longForm(facts: FiledValue[], shared: string, keyNames: string[]) {
  const mart = 'db.mart.corep_long';
  const runs = [...cellsByTable(facts).keys()].map((table, position) => {
    const feed = `db.raw.${slug(table)}`;
    const query = `select '${table}' as report_table, f.row_code, f.column_code, f.sheet_code, sum(s.amount * f.factor) as value
      from ${shared} s join ${feed} f on f.id = s.id group by 1, 2, 3, 4`;
    return model(`db.work.${slug(table)}`, [shared, feed], query, position);
  });
  const models = runs.map(({ writes }) => String(writes));
  runs.push(model(mart, models, models.map((name) => `select * from ${name}`).join('\nunion all\n'), runs.length));
  const where = { report_table: '{table}', row_code: '{row}', column_code: '{column}', sheet_code: '{sheet}' };
  const rowOf = ({ cell, keys, value }) => {
    const { table, row, column, sheet } = parseCell(cell);
    return [table, row, column, sheet, value, ...keyNames.map((key) => keys[key])];
  };
  return {
    runs,
    marts: [mart],
    mappings: [{ cell: '*', source_table: mart, source_column: 'value', where }],
    values: [[...Object.keys(where), 'value', ...keyNames], ...facts.map(rowOf)],
    martValues: [{ table: mart, file: 'long.csv' }],
  };
}

/** Writes a request, in a folder that holds `filing.zip`, whose every fact comes from a chain of shared models. */
export function writeModuleRequest(
  folder: string,
  form: 'bare' | 'wide' | 'long',
  {
    facts,
    taxonomy,
    models = 30,
    more = {},
  }: { facts: FiledValue[]; taxonomy: string; models?: number; more?: object },
) {
  const save = (name: string, content: string | Buffer) => {
    writeFileSync(join(folder, name), content);
    return name;
  };
  let request: object = { submission_id: form, filing: 'filing.zip', submitted_at: minute(SUBMITTED_MINUTE), taxonomy };
  if (form !== 'bare') {
    const shared = sharedModels(models);
    const keyNames = [...new Set(facts.flatMap(({ keys }) => Object.keys(keys)))];
    const made = (form === 'wide' ? wideForm : longForm)(facts, String(shared.at(-1).writes), keyNames);
    const runs = [...shared, ...made.runs, { name: 'file', at: 1100, reads: made.marts, writes: 'out/filing.zip' }];
    const events = runs.flatMap(run).map((event) => `${JSON.stringify(event)}\n`);
    save(`${form}.csv`, csvBytes(made.values.map((row) => row.map((text) => text ?? ''))));
    request = {
      ...request,
      mapping: save(`${form}-mapping.json`, JSON.stringify({ origins: ['db.raw.*'], mappings: made.mappings })),
      mart_values: made.martValues,
      lineage: { run_id: runId('file'), events: save(`${form}.jsonl`, events.join('')) },
      ...more,
    };
  }
  const name = save(`${form}.json`, JSON.stringify(request));
  return { folder, request: join(folder, name), filing: join(folder, 'filing.zip'), facts: facts.length };
}
