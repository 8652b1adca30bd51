import { afterAll, describe, expect, it } from 'vitest';
import * as library from '../../../src/index.js';
import { key } from '../../support/requests.js';
import { scratch } from '../../support/scratch.js';
import { startPostgres } from '../servers/postgres.js';
import { resolvedClaim, sealedClaim } from './claims.js';
import { martValues } from './database.js';
import { emitterOf } from './events.js';
import { type Claim, judge } from './judge.js';
import { generatePipeline, type Pipeline } from './pipelines.js';
import { BOOKS, sourceRows } from './sources.js';

const COUNT = Number(process.env.COREP_EVIDENCE_PIPELINES ?? 200);
const FIRST_SEED = Number(process.env.COREP_EVIDENCE_FIRST_SEED ?? 1);
const SEEDS = Array.from({ length: COUNT }, (_, index) => FIRST_SEED + index);
const SEALED = 10;
const COVERED = [
  ...['create', 'append', 'update', 'update from', 'merge', 'delete and reload', 'rename', 'view', 'temporary table'],
  ...['union', 'labelled union', 'scalar subquery', 'filtering subquery', 'two dates', 'failed run'],
  ...['long mart', 'appending jobs', 'key from data', 'key from VALUES', 'CASE on the key', 'window over keys'],
  ...['scheme', 'capitals', 'no database', 'host alias'],
];

const postgres = await startPostgres();
const session = postgres.connect();
afterAll(async () => {
  await session.close();
  await postgres.stop();
});

describe('the judge', () => {
  const pipeline: Pipeline = {
    seed: 0,
    features: [],
    sources: sourceRows(0, BOOKS, 24),
    setup: [],
    runs: [
      { job: 'load', statements: ['create table stg.loans as select * from raw.bonds'] },
      { job: 'load', statements: ['truncate stg.loans', 'insert into stg.loans select * from raw.loans'] },
      {
        job: 'build',
        statements: ['create table mart.totals as select sum(amount) as total from stg.loans where provision > 2e9'],
      },
    ],
  };
  const amount = { table: 'corep.raw.loans', column: 'amount', role: 'value' };
  const provision = { table: 'corep.raw.loans', column: 'provision', role: 'filter' };
  const replaced = { ...amount, table: 'corep.raw.bonds' };

  it.each<[string, Claim['sources'], string[]]>([
    ['right', [amount, provision], []],
    ['hedged', [amount, provision, { ...replaced, possible: true }], []],
    ['wrong', [provision], ['missing value raw.loans.amount']],
    ['wrong', [{ ...amount, role: 'filter' }, provision], ['missing value raw.loans.amount']],
    ['wrong', [amount], ['missing selector raw.loans.provision']],
    ['wrong', [amount, provision, replaced], ['false value raw.bonds.amount']],
    ['wrong', [amount, { ...provision, role: 'value' }], ['false value raw.loans.provision']],
  ])('calls claim %$ %s', async (outcome, sources, faults) => {
    expect(await judge(session, pipeline, { status: 'traced', sources })).toEqual({ outcome, faults });
  });
});

describe(`${COUNT} generated pipelines, from seed ${FIRST_SEED}`, () => {
  it('are traced only to the sources that PostgreSQL shows', { timeout: 60_000 + COUNT * 3000 }, async () => {
    const counts = { right: 0, hedged: 0, partial: 0, wrong: 0 };
    const wrong = [];
    for (const pipeline of SEEDS.map(generatePipeline)) {
      const { outcome, faults } = await judge(session, pipeline, resolvedClaim(pipeline));
      counts[outcome]++;
      if (outcome === 'wrong') wrong.push({ seed: pipeline.seed, faults, ...emitterOf(pipeline), runs: pipeline.runs });
    }
    console.info(counts, `wrong seeds: ${wrong.map(({ seed }) => seed).join(' ') || 'none'}`);
    const shortestFirst = wrong.sort((a, b) => JSON.stringify(a.runs).length - JSON.stringify(b.runs).length);
    expect(shortestFirst.slice(0, 3)).toEqual([]);
    // A resolver that never said `traced` would never be wrong.
    expect(counts.right + counts.hedged).toBeGreaterThanOrEqual(Math.floor(COUNT * 0.8));
  });

  it('use every kind of step, and every spelling', () => {
    const pipelines = SEEDS.map(generatePipeline);
    const used = pipelines.flatMap((pipeline) => [...pipeline.features, emitterOf(pipeline).spelling]);
    expect(COVERED.filter((feature) => !used.includes(feature))).toEqual([]);
  });

  it('run in PostgreSQL, and nearly all give a figure', async () => {
    const figures = [];
    for (const pipeline of SEEDS.map(generatePipeline)) figures.push(...(await martValues(session, pipeline)));
    expect(figures).toHaveLength(COUNT);
    expect(figures.filter((figure) => Number(figure) === 0).length).toBeLessThanOrEqual(Math.ceil(COUNT / 20));
  });

  it('have the same trace in a sealed bundle as the resolver gives', async () => {
    for (const pipeline of SEEDS.slice(0, SEALED).map(generatePipeline)) {
      const sealed = await sealedClaim(pipeline, library, key.path, scratch());
      expect(sealed, `seed ${pipeline.seed}`).toEqual(resolvedClaim(pipeline));
    }
  });
});
