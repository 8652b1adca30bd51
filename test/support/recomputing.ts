import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderAnnex } from '../../src/adapters/annex.js';
import { duckdbEngine } from '../../src/adapters/duckdb.js';
import { toDecimal } from '../../src/base/decimal.js';
import { sha256 } from '../../src/base/hash.js';
import type { PlannedStep, RecomputationPlan } from '../../src/format/generated/types.js';
import { recompute } from '../../src/recompute/recompute.js';
import { run, runId, type TestRun } from './pipeline-events.js';
import { scratch } from './scratch.js';
import { filledFiling, RELEASE, syntheticTable, taxonomyTexts, xmlChunks } from './synthetic-filing.js';

export interface TestExport {
  content: string | Buffer;
  types?: Record<string, string>;
  key?: string[];
}

/** A plan with the exports, by table, and for each script a mart `mart.N` whose column `v` is filed. */
export function planOf(exports: Record<string, TestExport>, scripts: string[]) {
  const annex = scratch();
  const empty = { run_id: null, types: {}, inputs: [], assumptions: [] };
  const starts = Object.entries(exports).map(([table, { content, types = {}, key = [] }]): PlannedStep => {
    const bytes = Buffer.from(content);
    writeFileSync(join(annex, sha256(bytes)), bytes);
    const format = bytes.toString('latin1', 0, 4) === 'PAR1' ? 'parquet' : 'csv';
    const name = `${table}.${format}`;
    return { ...empty, table, export: { table, name, sha256: sha256(bytes), bytes: bytes.length, format, key, types } };
  });
  const inputs = starts.map(({ table }, step) => ({ names: [table], step }));
  const steps = scripts.map((written, at) => {
    const table = `mart.m${at}`;
    return { ...empty, table, sql: written.replaceAll('MART', table), dialect: 'postgresql', inputs };
  });
  const marts = steps.map(({ table }, at) => ({
    table,
    step: starts.length + at,
    columns: ['v'],
    keys: [],
    assumptions: [],
  }));
  const plan: RecomputationPlan = { engine: null, steps: [...starts, ...steps], marts };
  return { plan, ports: { engine: duckdbEngine(), annexes: [folderAnnex(annex)], workspace: scratch() } };
}

/** The values in order, as one text. Equal numbers are equal text. */
export const valuesText = (values: (string | null)[]) =>
  values
    .map((value) => (value === null ? 'null' : (toDecimal(value) ?? value)))
    .sort()
    .join(' ');

/** For each script, the values of its column `v`, or why it has none. */
export async function recomputedValues(exports: Record<string, TestExport>, scripts: string[]) {
  const { plan, ports } = planOf(exports, scripts);
  const { marts, failure } = await recompute(plan, ports);
  if (failure) throw new Error(failure);
  return marts.map(({ parts, obstacles, missing, assumptions }) => {
    const reason = [...missing.map(({ obstacle }) => obstacle), ...obstacles.map(([, obstacle]) => obstacle)].join(' ');
    return {
      values: reason ? undefined : valuesText(parts[0].rows.map((row) => row.at(-1) ?? null)),
      reason,
      assumptions,
    };
  });
}

/** A request for a filing of one fact, 1001 to the nearest thousand, which the mapping takes from `db.mart.totals`. */
export function oneFactRequest(
  runs: TestRun[],
  files: Record<string, string | Buffer>,
  changes: object,
  entry = {},
): string {
  const tables = [syntheticTable('C_01.00', { rows: 1 })];
  const filing = [...xmlChunks(filledFiling(tables))].join('');
  const events = [...runs, { name: 'file', at: 40, reads: ['db.mart.totals'], writes: 'out/filing.xbrl' }].flatMap(run);
  const mappings = [
    {
      cell: 'C 01.00 r0010 c0010',

      source_table: 'mart.totals',
      source_column: 'total',
      ...entry,
    },
  ];
  const request = {
    submission_id: 'one',
    filing: 'filing.xbrl',
    submitted_at: '2026-05-11T12:00:00Z',
    taxonomy: 'taxonomy',
    mapping: 'mapping.json',
    lineage: { events: 'events.json', run_id: runId('file') },
    ...changes,
  };
  const documents = {
    'request.json': request,
    'events.json': events,
    'mapping.json': { mappings, origins: ['raw.*'] },
  };
  const texts = Object.entries(documents).map(([name, value]) => [name, JSON.stringify(value)]);
  return join(
    scratch({
      ...Object.fromEntries(texts),
      ...taxonomyTexts(tables, `taxonomy/${RELEASE}`),
      'filing.xbrl': filing,
      ...files,
    }),
    'request.json',
  );
}
