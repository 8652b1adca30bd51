import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { folderAnnex } from '../../src/adapters/annex.js';
import { duckdbEngine } from '../../src/adapters/duckdb.js';
import { sha256 } from '../../src/base/hash.js';
import { readEventFile } from '../../src/evidence/lineage/event-files.js';
import { resolveLineage } from '../../src/evidence/lineage/resolve.js';
import { loadSqlParser } from '../../src/evidence/lineage/sql/parser.js';
import { pipelineScript } from '../../src/recompute/pipeline-script.js';
import { planRecomputation } from '../../src/recompute/plan.js';
import { recompute } from '../../src/recompute/recompute.js';
import { runId } from '../support/pipeline-events.js';
import { EXPORTS, ROWS, TRANSLATED, TYPES } from '../support/postgres-meanings.js';
import { recomputedValues, valuesText } from '../support/recomputing.js';
import { scratch } from '../support/scratch.js';
import { QUESTION } from './generated/claims.js';
import { martValues } from './generated/database.js';
import { eventsOf } from './generated/events.js';
import { ROW } from './generated/long-marts.js';
import { generatePipeline, isLong, MART, type Pipeline } from './generated/pipelines.js';
import { columnsOf } from './generated/sources.js';
import { startPostgres } from './servers/postgres.js';

const COUNT = Number(process.env.COREP_EVIDENCE_PIPELINES ?? 200);
const postgres = await startPostgres();
const session = postgres.connect();
const parseSql = await loadSqlParser();
afterAll(async () => {
  await session.close();
  await postgres.stop();
});

async function inPostgres(setup: string[], script: string): Promise<string> {
  const own = script.replaceAll('MART', 'mart.m');
  const making = own === script ? `create table mart.m as ${own}` : own;
  const schemas = ['begin', 'create schema raw', 'create schema mart'];
  return valuesText(
    await session.ask([...schemas, ...setup, making, "select coalesce(v::text, 'null') from mart.m", 'rollback']),
  );
}

describe('translated SQL', () => {
  it('gives the values that PostgreSQL gives', async () => {
    const columns = Object.entries(TYPES).map((column) => column.join(' '));
    const rows = ROWS.map((row) => `(${row.map((value) => (value === null ? 'null' : `'${value}'`))})`);
    const setup = [
      `create table raw.t (${columns})`,
      `insert into raw.t values ${rows}`,
      'create table raw.untyped as table raw.t',
    ];
    const results = await recomputedValues(EXPORTS, TRANSLATED);
    const wrong = [];
    for (const [at, { values, reason }] of results.entries()) {
      const expected = await inPostgres(setup, TRANSLATED[at]);
      if (values !== expected) wrong.push(`${TRANSLATED[at]}: ${values ?? reason}, not ${expected}`);
    }
    expect(wrong).toEqual([]);
  });

  it('divides 2,000 pairs as PostgreSQL does, to the last digit', async () => {
    const number = (least: number) =>
      fc.tuple(fc.constantFrom('', '-'), fc.integer({ min: least, max: least + 6 }), fc.nat(10 ** 9), fc.nat(999));
    const text = ([sign, digits, whole, part]) =>
      `${sign}1${String(whole).padEnd(15, '7').slice(0, digits)}.${part}`.replace(/1/, String(1 + (part % 9)));
    const pairs = fc.sample(fc.tuple(number(3), number(0)), { seed: 1, numRuns: 2000 }).map((pair) => pair.map(text));
    const content = `a,b\n${pairs.join('\n')}\n`;
    const setup = [
      'create table raw.t (a numeric, b numeric)',
      `insert into raw.t values ${pairs.map((pair) => `(${pair})`)}`,
    ];
    const scripts = ['a / b', 'round(b / a, 12)', 'round(a * a / (b * b * 1.000000000001), 1)'].map(
      (sql) => `select ${sql} as v from raw.t`,
    );
    scripts[2] += ' where abs(a / b) < 100000';
    const results = await recomputedValues({ 'raw.t': { content, types: { a: 'numeric', b: 'numeric' } } }, scripts);
    for (const [at, { values, reason }] of results.entries())
      expect(values ?? reason, scripts[at]).toBe(await inPostgres(setup, scripts[at]));
  });
});

function planned(pipeline: Pipeline) {
  const annex = scratch();
  const exports = Object.entries(pipeline.sources).map(([table, rows]) => {
    const columns = columnsOf(table);
    const records = [columns.map(({ name }) => name), ...rows.map((row) => columns.map(({ name }) => row[name]))];
    const content = `${records.join('\n')}\n`;
    writeFileSync(join(annex, sha256(content)), content);
    return {
      table,
      name: table,
      sha256: sha256(content),
      bytes: content.length,
      format: 'csv' as const,
      key: [],
      types: {},
    };
  });
  const { events } = readEventFile(
    { name: 'events.json', bytes: Buffer.from(JSON.stringify(eventsOf(pipeline))) },
    new Set(),
  );
  const question = { ...QUESTION, runId: runId('file'), filingName: 'filing.zip', hops: [], relations: [], parseSql };
  const uses = [{ typed: MART.table, columns: [MART.column], keys: ['code'] }];
  return { annex, ...planRecomputation(resolveLineage(events, question), uses, exports) };
}

describe(`${COUNT} generated pipelines`, () => {
  const pipelines = Array.from({ length: COUNT }, (_, at) => generatePipeline(at + 1)).map((pipeline) => ({
    pipeline,
    ...planned(pipeline),
  }));
  // An export is of a table as it was read, and the generator gives the rows from before a run corrected them.
  const runnable = pipelines.filter(
    ({ pipeline, plan }) =>
      !pipeline.features.includes('changed origin') && plan.steps.every(({ obstacle }) => !obstacle),
  );

  it("are recomputed to PostgreSQL's value, or not at all", { timeout: 60_000 + COUNT * 3000 }, async () => {
    const counts = { equal: 0, refused: 0, wrong: [] as string[] };
    for (const { pipeline, plan, annex } of runnable) {
      const [mart] = (
        await recompute(plan, { engine: duckdbEngine(), annexes: [folderAnnex(annex)], workspace: scratch() })
      ).marts;
      if (!mart || mart.missing.length + mart.obstacles.length > 0) {
        counts.refused++;
        continue;
      }
      const [{ columns, rows }] = mart.parts;
      const own = rows
        .filter((row) => !isLong(pipeline) || row[columns.indexOf('code')] === ROW)
        .flatMap((row) => row.at(-1) ?? []);
      const [expected] = await martValues(session, pipeline);
      if (valuesText(own) === valuesText(expected.split(' '))) counts.equal++;
      else counts.wrong.push(`seed ${pipeline.seed}: ${own}, not ${expected}`);
    }
    console.info(`${runnable.length} with a whole plan`, counts);
    expect(counts.wrong).toEqual([]);
    expect(counts.equal).toBeGreaterThanOrEqual(COUNT / 10);
  });

  it("have a script in the pipeline's dialect that gives the same value on PostgreSQL", async () => {
    let compared = 0;
    for (const { pipeline, plan } of runnable) {
      const script = await pipelineScript(plan);
      if (!script.includes('WITH\n')) continue;
      // The tables that the script works out are first moved away, so that it cannot read them.
      const inlined = [...script.matchAll(/^-- \S*?((?:stg|core|mart)\.\w+)\nrecomputed_/gim)].map(
        ([, table]) => table,
      );
      const statements = [
        ...inlined.map((table) => `alter table ${table} rename to gone_${table.split('.')[1]}`),
        `create table ${MART.table} as ${script.replace(/;\n$/, '')}`,
      ];
      const again = { ...pipeline, runs: [...pipeline.runs, { job: 'script', statements }] };
      expect(await martValues(session, again), script).toEqual(await martValues(session, pipeline));
      compared++;
    }
    console.info(`${compared} scripts`);
    expect(compared).toBeGreaterThanOrEqual(COUNT / 20);
  });
});
