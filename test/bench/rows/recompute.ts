import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileRanges } from '../../../src/bundle/file-ranges.js';
import { openBundle } from '../../../src/bundle/open-bundle.js';
import type { PlannedStep } from '../../../src/format/generated/types.js';
import { sealedPlan } from '../../../src/questions/recompute/recompute-bundle.js';
import { atMost, number, usage } from '../figures.js';
import { bundleOfManyRows, SOURCE_ROWS } from '../inputs/source-rows.js';
import { measure, mediansInTurn } from '../measure.js';
import { OURS } from '../ours.js';

/** The sealed SQL as it was written. As in the pipeline, each step fills a table, and amounts are decimals. */
function asWritten({ table, sql, export: source, profile }: PlannedStep, annex: string): string[] {
  const amounts = profile?.columns.filter(({ form }) => form === 'decimal') ?? [];
  const types = amounts.map(({ name, scale }) => `${name}: 'DECIMAL(18, ${scale})'`);
  const query = source ? `FROM read_csv('${join(annex, source.sha256)}', types = {${types}})` : sql;
  return [`CREATE SCHEMA IF NOT EXISTS ${table.replace(/\.\w+$/, '')}`, `CREATE TABLE ${table} AS ${query}`];
}

export async function* recompute(parent: string) {
  const { folder, location, annex } = await bundleOfManyRows(parent);
  const { steps = [] } = (await sealedPlan(await openBundle(fileRanges(location)))) ?? {};
  const statements = [
    "ATTACH ':memory:' AS corep",
    ...steps.flatMap((step) => asWritten(step, annex)),
    'FROM corep.mart.corep_c0300',
  ];
  writeFileSync(join(folder, 'statements.json'), JSON.stringify(statements));
  const [alone, ours] = await mediansInTurn(
    3,
    () =>
      measure(folder, [process.execPath, join(import.meta.dirname, '../peers/duckdb-alone.mjs'), 'statements.json']),
    async () => {
      const run = await measure(folder, [...OURS, 'recompute', location, '--annex', annex, '--json']);
      assert.deepEqual(
        JSON.parse(run.stdout).cells.map(({ status }) => status),
        Array(10).fill('reproduced'),
      );
      return run;
    },
  );
  yield usage(`DuckDB alone on ${number(SOURCE_ROWS)} rows`, alone);
  yield usage('recompute', ours);
  yield atMost("our time over DuckDB's", ours.seconds / alone.seconds, 1.5);
  yield atMost('our peak memory, of the larger process', ours.peakMib, 4096, 'MiB');
}
