import Big from 'big.js';
import { afterAll, describe, expect, it } from 'vitest';
import { resolveLineage } from '../../../src/evidence/lineage/resolve.js';
import { planRecomputation } from '../../../src/recompute/plan.js';
import { exportOf, tracedRows } from '../../support/traced-rows.js';
import { QUESTION as DEFAULTS, screened } from '../../unit/evidence/lineage/resolving.js';
import { startPostgres } from '../servers/postgres.js';
import { QUESTION } from './claims.js';
import { martValues } from './database.js';
import { Dice } from './dice.js';
import { eventsOf } from './events.js';
import { ROW } from './long-marts.js';
import { generatePipeline, MART, type Pipeline } from './pipelines.js';
import { columnsOf, RATES } from './sources.js';

const COUNT = Number(process.env.COREP_EVIDENCE_PIPELINES ?? 200);
const FIRST_SEED = Number(process.env.COREP_EVIDENCE_FIRST_SEED ?? 1);
const TRIED_OF_A_LIST = 3;

const postgres = await startPostgres();
const session = postgres.connect();
afterAll(async () => {
  await session.close();
  await postgres.stop();
});

/** A table that is changed after it is loaded cannot be recomputed, so those runs are left out. */
function loadingOnly(pipeline: Pipeline): Pipeline {
  return { ...pipeline, runs: pipeline.runs.filter(({ job }) => /^(?:create|load|define|build)_/.test(job)) };
}

async function rowsOf(pipeline: Pipeline, fewRows?: number) {
  const sources = Object.entries(pipeline.sources).map(([table, rows]) => {
    const columns = columnsOf(table);
    const csv = [columns.map(({ name }) => name), ...rows.map((row) => columns.map(({ name }) => row[name]))].join(
      '\n',
    );
    const types = Object.fromEntries(columns.map(({ name, type }) => [name, type]));
    return { csv, source: exportOf(table, csv, table === RATES ? ['ccy'] : ['id', 'day'], types) };
  });
  const lineage = resolveLineage(screened(eventsOf(pipeline)), { ...DEFAULTS, ...QUESTION });
  const uses = [{ typed: MART.table, columns: [MART.column], keys: ['code'] }];
  const { plan } = planRecomputation(
    lineage,
    uses,
    sources.map(({ source }) => source),
  );
  if (plan.steps.some(({ obstacle }) => obstacle)) return undefined;
  return (
    await tracedRows(
      plan,
      sources.map(({ csv }) => csv),
      ROW,
      { fewRows },
    )
  )[0];
}

async function valueWithout(pipeline: Pipeline, table: string, key: object): Promise<string> {
  const name = Object.keys(pipeline.sources).find((one) => table.toLowerCase().endsWith(one));
  const rows = pipeline.sources[name].filter((row) =>
    Object.entries(key).some(([column, text]) => row[column] !== text),
  );
  const [value] = await martValues(session, pipeline, [], { ...pipeline.sources, [name]: rows });
  return value;
}

describe(`the rows behind the figures of ${COUNT} generated pipelines, without their changing runs`, () => {
  it('each move the figure in PostgreSQL by their contribution', { timeout: 60_000 + COUNT * 5000 }, async () => {
    const counts = { recomputed: 0, additive: 0, counted: 0, leftOut: 0 };
    const wrong = [];
    for (let seed = FIRST_SEED; seed < FIRST_SEED + COUNT; seed++) {
      const pipeline = loadingOnly(generatePipeline(seed));
      const result = await rowsOf(pipeline);
      if (!result) continue;
      counts.recomputed++;
      expect(await rowsOf(pipeline, seed % 5), `seed ${seed}, taken for large data`).toEqual(result);
      const reasons = [result.reason, ...result.other_tables.map(({ reason }) => reason)].join();
      if (/cannot be followed/.test(reasons)) wrong.push({ seed, reasons });
      if (!result.additive) continue;
      counts.additive++;
      const dice = new Dice(`left out ${seed}`);
      const some = (rows) =>
        rows.length <= TRIED_OF_A_LIST ? rows : Array.from({ length: TRIED_OF_A_LIST }, () => dice.pick(rows));
      for (const { table, rows, left_out: leftOut, rounding } of result.tables)
        for (const { key, contribution } of [...some(rows), ...some(leftOut)]) {
          const without = await valueWithout(pipeline, table, key);
          // Without its last row, a sum is NULL.
          if (without === '' && contribution !== undefined) continue;
          counts[contribution === undefined ? 'leftOut' : 'counted']++;
          const error = new Big(result.value).minus(without || 0).minus(contribution ?? 0);
          // A total that is rounded is rounded differently without the row.
          const isRounded = rounding !== '0' && contribution !== undefined;
          if (error.abs().gt(isRounded ? '0.02' : 0))
            wrong.push({ seed, table, key, contribution, error: error.toFixed() });
        }
    }
    console.info(counts);
    expect(wrong).toEqual([]);
    expect(counts.additive).toBeGreaterThanOrEqual(Math.floor(COUNT / 4));
  });
});
