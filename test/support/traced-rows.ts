import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { duckdbEngine } from '../../src/adapters/duckdb.js';
import type { RecomputationPlan, SourceExport } from '../../src/format/generated/types.js';
import { rowsResult } from '../../src/questions/rows/rows.js';
import { withDatabase } from '../../src/recompute/database.js';
import { outcomeIn } from '../../src/recompute/recompute.js';
import { RowTracer } from '../../src/recompute/rows/figure.js';
import type { RowChoice } from '../../src/recompute/rows/source-rows.js';
import { scratch } from './scratch.js';

type Choice = RowChoice & { fewRows?: number };

const hashOf = (csv: string) => createHash('sha256').update(csv).digest('hex');
const HEAD = { bundle_id: '', cell: '', keys: {}, filed: null, status: 'reproduced' as const };

export function exportOf(table: string, csv: string, key: string[], types = {}): SourceExport {
  return { table, name: `${table}.csv`, sha256: hashOf(csv), bytes: Buffer.byteLength(csv), format: 'csv', key, types };
}

/** DuckDB, and an annex of these files. */
function portsWith(files: string[]) {
  const folder = scratch(Object.fromEntries(files.map((csv) => [hashOf(csv), csv])));
  const fetch = async ({ sha256 }) => join(folder, sha256);
  return { engine: duckdbEngine(), annexes: [{ fetch }], workspace: folder };
}

/** For each mart of a plan, the rows behind its first column in the row with this `code`. Undefined where it has no value. */
export function tracedRows(plan: RecomputationPlan, files: string[], code: string, { fewRows, ...pick }: Choice = {}) {
  return withDatabase(plan, portsWith(files), async (database) => {
    const { marts } = await outcomeIn(database, plan);
    const tracer = await RowTracer.on(database, fewRows);
    const results = [];
    for (const [at, mart] of plan.marts.entries()) {
      const { columns = [], rows = [] } = marts[at].parts[0] ?? {};
      const [row, second] = rows.filter((one) => !columns.includes('code') || one[columns.indexOf('code')] === code);
      const value = !second && marts[at].missing.length === 0 && row?.at(-1);
      const held = new Map(columns.map((name, position) => [name, row?.[position]]));
      const cell = value && tracer.cellOf(mart, mart.columns[0], held, value);
      const sides = cell && (await tracer.sidesOf(cell));
      const ratio = sides && { numerator: await tracer.figure(sides[0]), denominator: await tracer.figure(sides[1]) };
      results.push(cell ? await rowsResult({ head: HEAD, figure: await tracer.figure(cell), ratio }, pick) : undefined);
    }
    return results;
  });
}
