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

/** The sealed bundle, and ways to run DuckDB alone and our command on its annex. */
async function contenders(parent: string) {
  const { folder, location, annex } = await bundleOfManyRows(parent);
  const { steps = [] } = (await sealedPlan(await openBundle(fileRanges(location)))) ?? {};
  const statements = [
    "ATTACH ':memory:' AS corep",
    ...steps.flatMap((step) => asWritten(step, annex)),
    'FROM corep.mart.corep_c0300',
  ];
  writeFileSync(join(folder, 'statements.json'), JSON.stringify(statements));
  const peer = [process.execPath, join(import.meta.dirname, '../peers/duckdb-alone.mjs'), 'statements.json'];
  return {
    runAlone: () => measure(folder, peer),
    runOurs: (command: string, ...more: string[]) =>
      measure(folder, [...OURS, command, location, ...more, '--annex', annex]),
  };
}

let prepared: ReturnType<typeof contenders> | undefined;

export async function* recompute(parent: string) {
  prepared ??= contenders(parent);
  const { runAlone, runOurs } = await prepared;
  const [alone, ours] = await mediansInTurn(3, runAlone, async () => {
    const run = await runOurs('recompute', '--json');
    assert.deepEqual(
      JSON.parse(run.stdout).cells.map(({ status }) => status),
      Array(461).fill('reproduced'),
    );
    return run;
  });
  yield usage(`DuckDB alone on ${number(SOURCE_ROWS)} rows`, alone);
  yield usage('recompute', ours);
  yield atMost("our time over DuckDB's", ours.seconds / alone.seconds, 1.5);
  yield atMost('our peak memory, of the larger process', ours.peakMib, 4096, 'MiB');
}

/** Every row gets its contribution, and the largest are printed. */
export async function* rows(parent: string) {
  prepared ??= contenders(parent);
  const { runAlone, runOurs } = await prepared;
  const [alone, ours] = await mediansInTurn(3, runAlone, async () => {
    const run = await runOurs('rows', 'C 02.00 r0010 c0010');
    const [all, counted, leftOut] = [/has ([\d,]+) rows/, /([\d,]+) rows add/, /([\d,]+) rows were left out/].map(
      (pattern) => Number(pattern.exec(run.stdout)?.[1].replaceAll(',', '')),
    );
    assert.ok(all >= SOURCE_ROWS && counted + leftOut === all && counted > 0.99 * all, run.stdout);
    return run;
  });
  yield usage(`DuckDB alone on ${number(SOURCE_ROWS)} rows`, alone);
  yield usage('rows, for the total risk exposure', ours);
  yield atMost("our time over DuckDB's", ours.seconds / alone.seconds, 3);
}
