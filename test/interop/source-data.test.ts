import { readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { cli } from '../support/cli.js';
import { INGEST, type TestRun } from '../support/pipeline-events.js';
import { oneFactRequest } from '../support/recomputing.js';
import { codes, packaged } from '../support/requests.js';
import { scratch } from '../support/scratch.js';

const FACT = 'C 01.00 r0010 c0010';
const LOANS =
  'id,borrower,kind,amount\nKEY-1,MARKER_A,loan,600.25\nKEY-2,MARKER_B,loan,400.75\nKEY-3,MARKER_C,swap,77777.00\n';
const EXPORT = { table: 'raw.loans', file: 'loans.csv', key: ['id'] };
const TOTAL = "select sum(amount) as total from raw.loans where kind = 'loan'";

const mart = (query = TOTAL, reads = ['db.raw.loans']): TestRun => ({
  name: 'mart',
  at: 30,
  reads,
  writes: 'db.mart.totals',
  sql: `create table mart.totals as ${query}`,
});

async function answered(runs: TestRun[], loans: string | Buffer = LOANS, exports: object[] = [EXPORT], settings = {}) {
  const result = await packaged(oneFactRequest(runs, { 'loans.csv': loans }, { source_data: exports }), settings);
  return { ...result, answer: (await result.trace(FACT)).answer.recomputation };
}

describe('source data', () => {
  it('goes to the annex, and the bundle holds its hash and count, but no row and no total that would show one', async () => {
    const annex = scratch();
    const { answer, allText, json, location } = await answered([mart()], LOANS, [EXPORT], { annex });
    expect(answer).toMatchObject({ status: 'reproduced', value: '1001', began_at: ['db.raw.loans'] });
    expect(await allText()).not.toMatch(/KEY-\d|MARKER|77777|600\.25|borrower/);
    const [{ export: source, profile }] = (await json('data/recomputation.json')).steps;
    expect([profile.rows, profile.columns.at(-1).total]).toEqual([3, null]);
    expect(readdirSync(annex)).toEqual([source.sha256]);

    renameSync(join(annex, source.sha256), join(annex, 'renamed.csv'));
    writeFileSync(join(annex, source.sha256), LOANS.replace('600', '900'));
    const again = await cli(['recompute', location, FACT, '--json'], { env: { COREP_EVIDENCE_ANNEX: annex } });
    expect(again.json.cells).toMatchObject([{ filed: '1001', value: '1001', status: 'reproduced' }]);

    rmSync(annex, { recursive: true });
    const erased = await cli(['recompute', location, '--annex', annex]);
    expect([erased.exit, erased.stdout]).toEqual([1, expect.stringContaining('The annex lacks loans.csv')]);
  });

  it('that gives another figure is a finding', async () => {
    const { answer, findings } = await answered([mart()], LOANS.replace('600.25', '9600.25'));
    expect(answer).toMatchObject({ status: 'differs', value: '10001' });
    expect(findings.map(({ code }) => code)).toContain('RECOMPUTATION_DIFFERS');
  });

  it('is not held against the bank where it may write NULL as a word', async () => {
    const query = 'select sum(amount) as total from raw.loans where kind is not null';
    const { answer } = await answered([mart(query)], LOANS.replace('swap', 'NULL'));
    expect(answer).toMatchObject({ status: 'not_recomputable', reason: expect.stringContaining('db.raw.loans.kind') });
  });

  it.each([
    [3, 'differs'],
    [4, 'not_recomputable'],
  ])('of three rows, where the run wrote %i, gives %s for another figure', async (rowCount, status) => {
    const ingest = { ...INGEST, outputFacets: { outputStatistics: { rowCount } } };
    expect((await answered([ingest, mart()], LOANS.replace('600.25', '1.25'))).answer?.status).toBe(status);
  });

  it('may be the file that a run copied, though a difference is then not held against the bank', async () => {
    const exports = [{ ...EXPORT, table: 'landing/loans.csv' }];
    expect((await answered([INGEST, mart()], LOANS, exports)).answer?.status).toBe('reproduced');
    const { answer } = await answered([INGEST, mart()], LOANS.replace('swap', 'loan'), exports);
    expect(answer).toMatchObject({ status: 'not_recomputable', reason: expect.stringContaining('all the rows of') });
  });

  it.each([
    [
      'reads the clock',
      `${TOTAL} and current_date > '2020-01-01'`,
      /mart.totals cannot be recomputed: its SQL reads the clock/,
    ],
    ['needs a column that was not exported', `${TOTAL} and rating = 'A'`, /has no column rating/],
    ['gives no row', `${TOTAL} having count(*) > 5`, /no row for this fact/],
    ['gives several rows', 'select amount as total from raw.loans', /3 rows that fit/],
  ])('is not recomputable where the SQL %s', async (_, query, reason) => {
    const { answer } = await answered([mart(query)]);
    expect(answer).toMatchObject({ status: 'not_recomputable', value: null, reason: expect.stringMatching(reason) });
  });

  it('may begin at a middle table, which the reason names, but not at the mart', async () => {
    const stage = { name: 'stage', at: 20, reads: ['db.raw.loans'], writes: 'db.stg.loans' };
    const runs = [stage, mart(TOTAL.replace('raw', 'stg'), ['db.stg.loans'])];
    expect((await answered(runs)).answer?.reason).toContain('An export of db.stg.loans would bridge it');
    const { answer } = await answered(runs, LOANS, [{ ...EXPORT, table: 'stg.loans' }]);
    expect(answer).toMatchObject({ status: 'reproduced', began_at: ['db.stg.loans'] });
    const own = await answered(runs, 'total\n1001\n', [{ table: 'mart.totals', file: 'loans.csv' }]);
    expect(own.answer?.status).toBe('not_recomputable');
  });

  it.each([
    ['a broken row', `${LOANS}KEY-4,MARKER_D,loan,1,2\n`, /line 5 is not CSV/],
    ['no header', LOANS.slice(LOANS.indexOf('KEY')), /no key column id/],
    ['UTF-16', Buffer.from(`\ufeff${LOANS}`, 'utf16le'), /UTF-8/],
  ])('with %s is a gap that quotes no row', async (_, loans, reason) => {
    const { answer, gaps, allText } = await answered([mart()], loans);
    expect([answer?.reason, codes(gaps)]).toEqual([
      expect.stringMatching(reason),
      expect.arrayContaining(['SOURCE_DATA_NOT_USED raw.loans']),
    ]);
    expect(await allText()).not.toMatch(/KEY-\d|MARKER_[A-D]/i);
  });

  it('is sealed past a limit of the engine', async () => {
    const { answer, created } = await answered([mart()], LOANS, [EXPORT], { engineLimits: { seconds: 0.001 } });
    expect([created, answer?.status, answer?.reason]).toEqual([
      true,
      'not_recomputable',
      expect.stringContaining('limit'),
    ]);
  });

  it('takes in the constant rows of the SQL, which stay out of the bundle, but no secret', async () => {
    const annex = scratch();
    const listed =
      "select sum(amount) as total from raw.loans join (values ('MARKER_A'), ('MARKER_B')) v (name) on name = borrower";
    const loans = LOANS.replaceAll('MARKER_', 'Marker Holdings ');
    const { answer, allText, location } = await answered(
      [mart(listed.replaceAll('MARKER_', 'Marker Holdings '))],
      loans,
      [EXPORT],
      { annex },
    );
    expect([answer?.status, readdirSync(annex).length]).toEqual(['reproduced', 2]);
    expect(await allText()).not.toContain('Marker Holdings');
    expect((await cli(['recompute', location, '--annex', annex])).exit).toBe(0);

    const other = scratch();
    const secret = await answered([mart(`${listed} and decrypt(id, 'SECRET') = kind`)], LOANS, [EXPORT], {
      annex: other,
    });
    expect([secret.answer?.reason, readdirSync(other).length]).toEqual([expect.stringContaining('screening took'), 1]);
  });

  it('is asked for by check, with only the columns that the figure needs', async () => {
    const { json } = await cli(['check', oneFactRequest([mart()], {}, {}), '--json']);
    expect(json.exports_needed).toEqual([{ table: 'db.raw.loans', columns: ['amount', 'kind'] }]);
  });

  it('can be added and replaced by supplements', async () => {
    const settings = { archive: scratch(), annex: scratch() };
    const request = oneFactRequest([mart()], { 'loans.csv': LOANS, 'wrong.csv': LOANS.replace('swap', 'loan') }, {});
    expect((await (await packaged(request, settings)).trace(FACT)).answer.recomputation?.status).toBe('not_supplied');
    const statuses = [];
    for (const [at, file] of ['wrong.csv', 'loans.csv', undefined].entries()) {
      const ids = { submission_id: `more-${at}`, supplements: at === 0 ? 'one' : `more-${at - 1}` };
      const path = join(dirname(request), 'supplement.json');
      writeFileSync(
        path,
        JSON.stringify({ ...ids, filing: 'filing.xbrl', source_data: file && [{ ...EXPORT, file }] }),
      );
      statuses.push((await (await packaged(path, settings)).trace(FACT)).answer.recomputation?.status);
    }
    expect(statuses).toEqual(['differs', 'reproduced', 'reproduced']);
  });
});
