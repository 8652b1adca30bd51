import { describe, expect, it } from 'vitest';
import type { JsonObject } from '../../../../src/base/json.js';
import { type HealthEvidence, lineageHealth } from '../../../../src/evidence/dbt/lineage-health.js';
import { dbtProjects } from '../../../../src/evidence/dbt/projects.js';
import type { SqlParser } from '../../../../src/evidence/lineage/sql/statement.js';
import { at, dbtMetadata, MART, manifest, model, OWN_FUNDS, pinned, RAW, screened, source } from '../checks/samples.js';

/** A stand-in whose "SQL" is `from` and the tables read. The corpus suite uses the real parser. */
const parseSql: SqlParser = (sql) => {
  if (sql === 'from ?') return { status: 'unparsed', reason: 'unknown syntax' };
  const reads = sql
    .split(' ')
    .slice(1)
    .map((name) => ({ parts: name.split('.') }));
  const resolve = () => ({ columns: { names: [], complete: false }, column: () => ({ status: 'absent' as const }) });
  return { status: 'parsed', statements: [{ target: null, writes: null, reads, resolve }] };
};

const exposure = (...nodes: string[]) => ({ 'exposure.bank.filing': { depends_on: { nodes } } });
const health = (nodes: JsonObject[], more: Partial<HealthEvidence> = {}) =>
  lineageHealth({
    projects: dbtProjects([screened('manifest.json', manifest(nodes))]),
    lineage: { filingRun: null, tables: [] },
    readers: [],
    mappedTables: [],
    parseSql,
    ...more,
  });
const brief = (findings: { code: string; subject: string }[]) =>
  findings.map(({ code, subject }) => `${code} ${subject}`);
const [INSTRUMENTS, STAGED] = ['source.bank.raw.instruments', 'model.bank.staged'];
const BASE = [source('instruments'), model('staging', 'staged', [INSTRUMENTS]), exposure(OWN_FUNDS)];
const mart = (sql: string | null, parents = [STAGED]) =>
  model('mart', 'own_funds', parents, { compiled_code: sql && `from ${sql}` });

describe('lineage health', () => {
  it('finds nothing in a sound project, where an incremental model reads itself', () => {
    expect(health([...BASE, mart('STAGING.STAGED bank.mart.own_funds information_schema.tables')])).toEqual([]);
  });

  it('names the call to write for a hard-coded relation', () => {
    const [{ code, remedy }] = health([...BASE, mart('staging.staged raw.instruments')]);
    expect([code, remedy]).toEqual(['HARD_CODED_RELATION', expect.stringContaining("source('raw', 'instruments')")]);
  });

  it('blames an ephemeral model, not the model that inlines it', () => {
    const inlined = model('intermediate', 'inlined', [STAGED], {
      config: { materialized: 'ephemeral' },
      compiled_code: 'from staged raw.fx',
    });
    expect(brief(health([...BASE, inlined, mart('staged raw.fx', ['model.bank.inlined'])]))).toEqual([
      'HARD_CODED_RELATION bank.intermediate.inlined',
    ]);
  });

  it("uses the run's inputs where the manifest has no SQL, and says so where nothing tells", () => {
    const tables = [{ ...MART, upstream: [pinned('bank.staging.staged'), RAW] }];
    expect(brief(health([...BASE, mart(null)], { lineage: { filingRun: null, tables } }))).toEqual([
      `HARD_CODED_RELATION ${MART.table}`,
    ]);
    expect(health([...BASE, mart('?')])).toMatchObject([{ code: 'MODEL_SQL_UNREAD' }]);
  });

  it('finds an edge that points backwards, in the layers that it is given', () => {
    const nodes = [model('gold', 'own_funds'), model('bronze', 'early', [OWN_FUNDS]), exposure('model.bank.early')];
    expect(health(nodes)).toEqual([]);
    expect(brief(health(nodes, { layers: ['bronze', 'gold'] }))).toEqual(['LAYER_BREAK bank.bronze.early']);
  });

  it('takes a model with an outside reader as undeclared, not as an orphan', () => {
    const nodes = [model('mart', 'own_funds')];
    expect(brief(health(nodes))).toEqual([`ORPHAN_MODEL ${MART.table}`]);
    expect(
      health(nodes, { readers: [{ job: 'export', tables: [MART.table] }], mappedTables: ['mart.own_funds'] })[0],
    ).toMatchObject({
      code: 'UNDECLARED_READER',
      message: expect.stringContaining("the job export, the filing's mapping"),
    });
  });

  it('says that a model without SQL could read an orphan', () => {
    const nodes = [model('mart', 'own_funds'), model('mart', 'other', [], { compiled_code: null })];
    const orphan = health(nodes).find(({ subject }) => subject === MART.table);
    expect(orphan?.message).toContain('The SQL of 1 other model was not searched for its name.');
  });

  it("leaves an installed package's models alone", () => {
    expect(health([{ 'model.tools.log': { name: 'log', schema: 'mart', database: 'bank' } }])).toEqual([]);
  });
});

describe('dbt projects', () => {
  const documented = screened(
    'manifest.json',
    manifest([model('mart', 'own_funds', [], { columns: { b: { name: 'b' } }, compiled_code: 'x' })]),
  );
  const catalog = (database: string) =>
    screened('catalog.json', {
      metadata: dbtMetadata('catalog'),
      nodes: {
        [OWN_FUNDS]: {
          metadata: { database, schema: 'mart', name: 'own_funds' },
          columns: { b: { name: 'b', index: 2 }, a: { name: 'a', index: 1 } },
        },
      },
    });

  it('know all columns only from a catalog of the same tables', () => {
    expect(dbtProjects([documented, catalog('bank')])).toMatchObject([
      { relations: [{ columns: ['a', 'b'], columnsComplete: true }] },
    ]);
    expect(dbtProjects([documented, catalog('dev')])).toMatchObject([
      { relations: [{ columns: ['b'], columnsComplete: false }] },
    ]);
    expect(dbtProjects([catalog('bank')])).toMatchObject([
      { relations: [{ name: MART.table, kind: 'model', columnsComplete: true }] },
    ]);
  });

  it('prefer the manifest with SQL to a newer one without', () => {
    const newer = screened('test.json', manifest([model('mart', 'own_funds')], { generated_at: at('10:00') }));
    expect(dbtProjects([newer, documented])).toMatchObject([{ relations: [{ member: documented.member }] }]);
  });
});
