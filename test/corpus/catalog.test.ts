import { readdirSync, readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import formats from 'ajv-formats';
import { describe, expect, it, onTestFinished } from 'vitest';
import { httpJson } from '../../src/adapters/http-json.js';
import { collectCatalog } from '../../src/adapters/openmetadata.js';
import { businessDefinition } from '../../src/evidence/catalog/business-definition.js';
import { securityControls } from '../../src/evidence/policies/security-controls.js';
import { corpus } from '../support/corpus.js';
import { type StandInOptions, startOpenMetadata } from '../support/openmetadata-stand-in.js';
import { catalogOf, codes, MART, NAMESPACE, pathOf } from '../unit/evidence/catalog/samples.js';

const example = (name: string) => readFileSync(corpus('openmetadata/doc-examples', name));

// Some of the published files have an $id that disagrees with the path by which others refer to them.
function publishedSchemas(folder: string) {
  const ajv = new Ajv({ strict: false, validateSchema: false, logger: false, unicodeRegExp: false });
  formats.default(ajv);
  const root = corpus('openmetadata', folder);
  for (const file of readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.json')))
    ajv.addSchema({ ...JSON.parse(readFileSync(`${root}/${file}`, 'utf8')), $id: `schema:/${file}` });
  return (file: string, value: unknown) => (ajv.validate(`schema:/${file}.json`, value) ? [] : ajv.errors);
}

async function standInReplies(version: StandInOptions['version']) {
  const references = [{ name: 'CRR Article 50', endpoint: 'https://law.example/crr' }];
  const server = await startOpenMetadata({
    version,
    pageSize: 1,
    terms: [
      { name: 'EBA."C 01.00".cet1', description: 'Core', teams: ['finance'], related: ['EBA.at1'], references },
      { name: 'EBA.at1', description: 'Additional', status: 'In Review' },
    ],
    tables: [{ name: `pg.${MART}`, columns: { a: ['term:EBA.at1', 'PII.Sensitive?'] }, teams: ['finance'] }],
  });
  onTestFinished(server.close);
  const client = httpJson('OpenMetadata', { url: server.url, headers: { authorization: `Bearer ${server.token}` } });
  const wanted = { tables: [{ namespace: NAMESPACE, table: MART }], terms: ['cet1'] };
  await collectCatalog(client, wanted, { services: { [NAMESPACE]: 'pg' } });
  const bodies = (collection: string) =>
    server.exchanges.filter(({ path, status }) => status === 200 && path.includes(collection)).map(({ body }) => body);
  return { bodies, entities: (collection: string) => bodies(collection).flatMap((body) => body.data ?? body) };
}

describe("the stand-in's replies", () => {
  it.each([
    ['1.13.0', 'schemas-1.13', { glossaries: 'glossary', glossaryTerms: 'glossaryTerm', tables: 'table' }],
    ['1.10.7', 'schemas-2025-11', { glossaries: 'glossary', glossaryTerms: 'glossaryTerm' }],
  ] as const)('as version %s fit %s', async (version, folder, kinds) => {
    const problems = publishedSchemas(folder);
    const { entities } = await standInReplies(version);
    for (const [collection, schema] of Object.entries(kinds)) {
      expect(entities(collection)).not.toEqual([]);
      for (const entity of entities(collection)) {
        expect(problems(`entity/data/${schema}`, entity)).toEqual([]);
        expect(problems(`entity/data/${schema}`, { ...Object(entity), invented: 1 })).not.toEqual([]);
      }
    }
  });

  it('are paged as published', async () => {
    const problems = publishedSchemas('schemas-1.13');
    const pages = (await standInReplies('1.13.0')).bodies('glossaryTerms').filter(({ data }) => data);
    expect(pages.map(({ paging }) => problems('type/paging', paging))).toEqual([[], []]);
  });
});

describe("the examples in OpenMetadata's documentation", () => {
  const path = pathOf({ 'ecommerce_db.shopify.agent_performance_summary': ['agent_id'] });

  it('give a term its definition', () => {
    const { definition } = businessDefinition(
      catalogOf({ glossary: [example('glossary-term.json')] }),
      path,
      'revenue',
    );
    expect(definition).toMatchObject({
      term: 'BusinessGlossary.Revenue',
      text: expect.stringMatching(/^Total income/),
      status: null,
      version: '0.1',
    });
  });

  it('give an untagged table as unclassified, and one page of 299 tables as incomplete', () => {
    const catalog = catalogOf({ glossary: [example('table.json'), example('table-list.json')] });
    const { controls, gaps } = securityControls(catalog, path);
    expect([controls.personal_data.status, gaps]).toEqual(['unclassified', []]);
    expect(controls.tables[0].catalog_entry?.name).toBe(`sample_data.${path.martTable}`);
    expect(codes(catalog.gaps)).toEqual(['GLOSSARY_EMPTY', 'GLOSSARY_INCOMPLETE']);
  });

  it("do not let a glossary's own record pass for a term", () => {
    expect(() => catalogOf({ glossary: [example('glossary.json')] })).toThrow(/not a glossary term/);
  });
});

describe("Ranger's own Trino policies", () => {
  it('cover the tables that they name, with both masks, and no other table of the schema', () => {
    const catalog = catalogOf({ policies: [readFileSync(corpus('ranger/trino-policies.json'))] });
    const path = pathOf({ 'alice-catalog.schema.copy': ['a'], 'alice-catalog.schema.table': ['a'] });
    const { controls, findings } = securityControls(catalog, path);
    expect(controls.tables.map(({ access }) => access.coverage)).toEqual(['none', 'specific']);
    expect(controls.tables[1].access.policies).toMatchObject([
      { name: 'alice-table', kind: 'access' },
      { columns: ['only_first_4'], masks: [{ type: 'MASK_SHOW_FIRST_4' }] },
      { columns: ['cast_me'], masks: [{ type: 'CUSTOM', expression: 'cast {col} as {type}' }] },
    ]);
    expect([catalog.gaps, codes(findings)]).toEqual([[], ['DERIVED_TABLE_WITHOUT_POLICY']]);
  });

  it('are not confused with the service definition', () => {
    const definition = readFileSync(corpus('ranger/ranger-servicedef-trino.json'));
    expect(() => catalogOf({ policies: [definition] })).toThrow(/no list of policies/);
  });
});
