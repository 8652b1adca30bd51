import { cpSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { folderStore } from '../../../src/adapters/folder-store.js';
import { schemaProblems } from '../../../src/format/schemas.js';
import { DatasetNames } from '../../../src/questions/impact/dataset-names.js';
import { readDependents } from '../../../src/questions/impact/dependents.js';
import { type ImpactQuery, impactOf, impactWithin } from '../../../src/questions/impact/impact.js';
import { FILE, INGEST, WAREHOUSE } from '../../support/pipeline-events.js';
import { scratch } from '../../support/scratch.js';
import { DATE, ENTITY } from '../../support/synthetic-filing.js';
import { COUNT, EXPOSURE, filed, martRun, OTHER, RUNS, TOTAL, watched } from './filings.js';

const OTHER_BANK = 'OTHERLEI123456789012.IND';
const archive = scratch();
const store = folderStore(archive);
const on = (date: string, runs = RUNS, entity = ENTITY) =>
  filed({ archive, runs, format: 'xml', edit: (xml) => xml.replaceAll(DATE, date).replaceAll(ENTITY, entity) });
const traced = await on('2026-03-31');
await on('2025-03-31', [{ ...INGEST, columns: undefined }, martRun(), FILE]);
await on('2024-12-31', []);
const secretRuns = [{ ...INGEST, writes: 'db.secret.loans' }, martRun('true', 'db.secret.loans'), FILE];
const secret = await on('2027-03-31', secretRuns, OTHER_BANK);
/** The archive as someone sees it who is granted only some of it. */
const narrowed = (sees: (key: string) => boolean) => ({
  ...store,
  list: async (folder: string) => (await store.list(folder)).filter(({ key }) => sees(key)),
});
const ours = narrowed((key) => key.startsWith(ENTITY));

async function cellsOf(query: ImpactQuery) {
  const impact = await impactOf(ours, query);
  expect(schemaProblems('impact', impact)).toEqual([]);
  return Object.fromEntries(
    impact.bundles.map((one) => [one.reference_date, one.cells.map(({ cell, role }) => `${cell} ${role}`)]),
  );
}

describe('impact', () => {
  it('tells dependence through a value from dependence through a filter', async () => {
    const { '2026-03-31': amount } = await cellsOf({ table: 'loans.csv', column: 'AMOUNT' });
    const { '2026-03-31': kind } = await cellsOf({ table: 'loans.csv', column: 'kind' });
    expect(amount).toEqual([`${TOTAL} value`, `${EXPOSURE} value`]);
    expect(kind).toEqual([`${TOTAL} filter`, `${COUNT} filter`, `${EXPOSURE} filter`]);
  });

  it('lists as undetermined the cells that are unmapped, traced by table only, or without lineage', async () => {
    const { bundles } = await impactOf(ours, { table: 'loans.csv', column: 'amount' });
    expect(
      bundles.map(({ reference_date, cells, undetermined }) => [reference_date, cells.length, undetermined]),
    ).toEqual([
      ['2024-12-31', 0, [TOTAL, COUNT, OTHER, EXPOSURE]],
      ['2025-03-31', 0, [TOTAL, COUNT, OTHER, EXPOSURE]],
      ['2026-03-31', 2, [OTHER]],
    ]);
  });

  it('follows a hop whose columns are unknown, when a whole table is asked about', async () => {
    expect((await cellsOf({ table: 'loans.csv' }))['2025-03-31']).toHaveLength(3);
  });

  it.each(['totals', 'mart.totals', 'db.mart.totals'])(
    'finds the mart "%s" also where only a mapping names it',
    async (table) => {
      const cells = [`${COUNT} value`];
      expect(await cellsOf({ table, column: 'n' })).toEqual({
        '2024-12-31': cells,
        '2025-03-31': cells,
        '2026-03-31': cells,
      });
    },
  );

  it('keeps to the period, and marks the year before the latest date even if that lies outside it', async () => {
    const { bundles } = await impactOf(store, { table: 'totals', entity: ENTITY.toLowerCase(), to: '2025-03-31' });
    expect(bundles.map((one) => [one.reference_date, one.within_look_back])).toEqual([
      ['2024-12-31', false],
      ['2025-03-31', true],
    ]);
  });

  it.each([
    [{ table: 'raw.laons' }, ['db.raw.loans']],
    [{ table: 'raw.loans', column: 'amuont' }, ['amount', 'kind']],
  ])('says that it does not know %j, and still lists the undetermined cells', async (query, candidates) => {
    const impact = await impactOf(ours, query);
    expect(impact).toMatchObject({ dataset: null, candidates, gaps: [{ code: 'NAME_NOT_ON_A_PATH' }] });
    expect(impact.bundles.map(({ undetermined }) => undetermined.length)).toEqual([4, 4, 1]);
  });

  it('reports two tables that fit a name', async () => {
    await expect(impactOf(store, { table: 'loans' })).rejects.toMatchObject({
      code: 'QUERY_AMBIGUOUS',
      candidates: ['db.raw.loans', 'db.secret.loans'],
    });
  });

  it.each([
    [{ table: ' ' }, 'USAGE'],
    [{ table: 'totals', from: '2026-02-30' }, 'USAGE'],
    [{ table: 'totals', from: '2026-03-31', to: '2025-03-31' }, 'USAGE'],
    [{ table: 'totals', entity: 'MISTYPED' }, 'BUNDLE_NOT_FOUND'],
  ])('refuses %j rather than find nothing', async (query, code) => {
    await expect(impactOf(store, query)).rejects.toMatchObject({ code });
  });

  it('neither opens nor betrays a bundle that is not allowed, and reads each other tail once', async () => {
    const tails: string[] = [];
    const ranges: typeof store.ranges = (object) => ({
      ...store.ranges(object),
      tail(length) {
        tails.push(object.key);
        return store.ranges(object).tail(length);
      },
    });
    const found = await impactOf({ ...ours, ranges }, { table: 'loans' });
    expect(tails.map((key) => key.split('/')[0])).toEqual([ENTITY, ENTITY, ENTITY]);
    expect(found).toMatchObject({ dataset: { table: 'db.raw.loans' }, bundles_searched: 3 });
    const guessed = await impactOf(ours, { table: 'db.secret.loans' });
    expect(JSON.stringify([found, guessed.dataset, guessed.candidates, guessed.bundles])).not.toMatch(
      /secret|OTHERLEI/,
    );
  });

  it('does not betray a later date that is not allowed through the look-back', async () => {
    const early = narrowed((key) => key.includes('/2024-'));
    expect((await impactOf(early, { table: 'totals' })).bundles).toMatchObject([{ within_look_back: true }]);
  });

  it('names a damaged bundle, and answers for the other series', async () => {
    const copy = scratch();
    cpSync(archive, copy, { recursive: true });
    writeFileSync(secret.location.replace(archive, copy).replace('v000001', 'v000002'), 'not a ZIP');
    const { bundles, problems } = await impactOf(folderStore(copy), { table: 'totals' });
    const all = (await impactOf(folderStore(archive), { table: 'totals' })).bundles;
    expect(bundles).toEqual(all.filter(({ bundle_id }) => bundle_id !== secret.bundle.id));
    expect(problems).toMatchObject([{ code: 'VERSION_UNREADABLE', subject: expect.stringContaining('v000002') }]);
    const onlyDamaged = { table: 'totals', entity: OTHER_BANK };
    await expect(impactOf(folderStore(copy), onlyDamaged)).rejects.toMatchObject({ code: 'ARCHIVE_DAMAGED' });
  });

  it('finds an entity whose folder is a hash of its name', async () => {
    const own = scratch();
    await filed({ archive: own, runs: [], format: 'xml', edit: (xml) => xml.replaceAll(ENTITY, 'Bank é') });
    const ask = (entity: string) => impactOf(folderStore(own), { table: 'totals', entity });
    expect((await ask('Bank é')).bundles).toMatchObject([{ entity: 'Bank é' }]);
    await expect(ask(ENTITY)).rejects.toMatchObject({ code: 'BUNDLE_NOT_FOUND' });
  });

  it('reads one index of a bundle', async () => {
    const seen = watched(traced.bundle);
    await readDependents(seen, 'loans', new DatasetNames());
    expect(seen.reads).toEqual(['data/impact-index.json']);
  });

  it('finds the same in a bundle without that index, from its two others', async () => {
    const members = traced.bundle.members.filter((member) => member !== 'data/impact-index.json');
    const seen = watched({ ...traced.bundle, members });
    const dependents = await readDependents(seen, 'loans', new DatasetNames());
    expect(dependents).toEqual(await readDependents(traced.bundle, 'loans', new DatasetNames()));
    expect(seen.reads).toEqual(['data/traces/dependencies.json', 'data/facts/cells.json']);
  });

  it("gives a column's upstream and downstream within one bundle", async () => {
    const { graph } = await impactWithin(traced.bundle, { table: 'raw.loans', column: 'amount' });
    expect(graph).toMatchObject({
      upstream: [{ table: 'landing/loans.csv', column: 'amount', distance: 1 }],
      downstream: [{ table: 'db.mart.totals', column: 'total', distance: 1 }],
    });
  });
});

describe('the names of datasets', () => {
  const names = new DatasetNames();
  names.add({ namespace: WAREHOUSE, table: 'db.raw.loans' }, ['amount', 'AMOUNT']);
  names.add({ namespace: 'postgres://new:5432', table: 'db.raw.loans' }, []);
  names.add({ namespace: WAREHOUSE, table: 'raw.fees' }, []);
  names.add({ namespace: WAREHOUSE, table: 'DB.RAW.FEES' }, []);

  it('tells tables of one name apart by their namespace', () => {
    const candidates = ['postgres://new:5432/db.raw.loans', `${WAREHOUSE}/db.raw.loans`];
    expect(() => names.settle('db.raw.loans', null)).toThrow(expect.objectContaining({ candidates }));
    expect(names.settle(candidates[0], null).dataset?.namespace).toBe('postgres://new:5432');
  });

  it("takes a mapping's name for a table only if it fits no other", () => {
    names.add({ namespace: null, table: 'loans' }, []);
    names.add({ namespace: null, table: 'RAW.FEES' }, []);
    expect(names.mappedAs({ namespace: WAREHOUSE, table: 'db.raw.loans' })).toEqual([]);
    expect(names.mappedAs({ namespace: WAREHOUSE, table: 'DB.RAW.FEES' })).toEqual(['RAW.FEES']);
  });

  it('names what fits less closely than the match, which may be the same feed', () => {
    expect(names.settle('raw.fees', null)).toMatchObject({
      candidates: ['DB.RAW.FEES'],
      gaps: [{ code: 'OTHER_NAMES_FIT' }],
    });
    expect(names.settle(`${WAREHOUSE}/db.raw.loans`, 'amount').candidates).toEqual(['AMOUNT']);
  });
});
