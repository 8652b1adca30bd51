import { describe, expect, it, onTestFinished } from 'vitest';
import { httpJson } from '../../../../src/adapters/http-json.js';
import { checkOpenMetadata, collectCatalog } from '../../../../src/adapters/openmetadata.js';
import { businessDefinition } from '../../../../src/evidence/catalog/business-definition.js';
import { glossaryDocument, interpretCatalog } from '../../../../src/evidence/catalog/catalog.js';
import { securityControls } from '../../../../src/evidence/policies/security-controls.js';
import type { CatalogSettings } from '../../../../src/format/generated/types.js';
import { type StandInOptions, serveOnLoopback, startOpenMetadata } from '../../../support/openmetadata-stand-in.js';
import {
  catalogOf,
  codes,
  MART,
  NAMESPACE,
  pathOf,
  RAW,
  STAGING,
  stored,
  tableReply,
  tag,
  termReply,
} from './samples.js';

const CET1 = 'EBA."C 01.00".cet1? 50%/€';
const bank: StandInOptions = {
  terms: [
    ...Array.from({ length: 25 }, (_, n) => ({ name: `EBA.other-${n}`, description: 'Another term' })),
    { name: CET1, description: 'Core capital', status: 'Draft', teams: ['finance'], related: ['EBA.own-funds'] },
    { name: 'EBA.own-funds', description: 'All capital' },
    { name: 'EBA.gone', description: 'Withdrawn', deleted: true },
  ],
  tables: [
    { name: `warehouse.${MART}`, columns: { cet1: [`term:${CET1}`] }, teams: ['finance'] },
    { name: `warehouse.${RAW}`, columns: { holder: ['PII.Sensitive'] } },
  ],
};
const path = pathOf({ [MART]: ['cet1'], [STAGING]: ['amount'], [RAW]: ['holder'] });
const services = { services: { [NAMESPACE]: 'warehouse' } };
const client = (url: string, token: string) =>
  httpJson('OpenMetadata', { url, headers: { authorization: `Bearer ${token}` }, retries: 0 });
const unavailable = (message: RegExp) => ({ code: 'SOURCE_UNAVAILABLE', message: expect.stringMatching(message) });

async function standIn(options: StandInOptions = {}) {
  const server = await startOpenMetadata({ ...bank, ...options });
  onTestFinished(server.close);
  return server;
}

async function collect(options: StandInOptions, terms: string[], settings: CatalogSettings = services, on = path) {
  const server = await standIn(options);
  const screened = await collectCatalog(client(server.url, server.token), { tables: on.tables, terms }, settings);
  return { server, screened, catalog: interpretCatalog({ glossary: [stored(screened, 'om')], policies: [] }) };
}

describe('collecting from the OpenMetadata stand-in', () => {
  it.each(['1.4.8', '1.10.7', '1.13.0'] as const)('gives the same answers from version %s', async (version) => {
    const { catalog } = await collect({ version }, []);
    expect(businessDefinition(catalog, path, null).definition).toMatchObject({
      term: CET1,
      text: 'Core capital',
      status: 'Draft',
      owners: [{ name: 'finance', type: 'team' }],
      related_terms: [{ term: 'EBA.own-funds' }],
      version: '1.0',
      updated_at: '2026-03-31T23:33:20.000000Z',
    });
    const { controls, gaps, findings } = securityControls(catalog, path);
    expect(controls.personal_data.on_path).toMatchObject([{ table: RAW, column: 'holder' }]);
    expect(gaps).toMatchObject([{ code: 'CATALOG_TABLE_NOT_FOUND', subject: STAGING }]);
    expect(findings).toMatchObject([{ code: 'TABLE_UNOWNED', subject: RAW }]);
  });

  it("finds dbt's Snowflake tables in upper case, or as written, on the server and in saved replies", async () => {
    const namespace = 'snowflake://bank-risk';
    const onSnowflake = pathOf({ [MART]: ['cet1'], [RAW]: ['holder'] }, [{ namespace }, { namespace }]);
    const settings = { services: { [namespace]: 'warehouse' } };
    const tables = [
      { name: `warehouse.${MART}`, columns: { cet1: [] } },
      { name: `warehouse.${RAW.toUpperCase()}`, columns: { HOLDER: ['PII.Sensitive'] } },
    ];
    const glossary = [
      tableReply(MART, { cet1: [] }),
      tableReply(RAW.toUpperCase(), { HOLDER: [tag('PII.Sensitive')] }),
    ];
    const collected = (await collect({ tables }, [], settings, onSnowflake)).catalog;
    expect(glossaryDocument(collected).not_found).toEqual([]);
    for (const catalog of [collected, catalogOf({ glossary, settings })]) {
      const { controls, gaps } = securityControls(catalog, onSnowflake);
      expect(gaps).toEqual([]);
      expect(controls.personal_data.on_path).toMatchObject([{ table: RAW, column: 'HOLDER' }]);
    }
  });

  it('takes no upper-case table for a PostgreSQL one', async () => {
    const { catalog } = await collect({ tables: [{ name: `warehouse.${RAW.toUpperCase()}`, columns: {} }] }, []);
    expect(securityControls(catalog, path).gaps.map(({ subject }) => subject)).toContain(RAW);
  });

  it('records what was asked for and not found', async () => {
    const { catalog } = await collect({}, ['EBA.gone', '..']);
    const names = glossaryDocument(catalog).not_found.map(({ name }) => name);
    expect(names).toEqual(['..', 'EBA.gone', `warehouse.${STAGING}`]);
  });

  it.each([false, true])('pages to the end for a short name (cursor on last page: %s)', async (cursorOnLastPage) => {
    const { catalog } = await collect({ pageSize: 4, cursorOnLastPage }, ['Own-Funds']);
    expect(glossaryDocument(catalog).terms.map(({ term }) => term)).toEqual([CET1, 'EBA.own-funds']);
  });

  it('never asks for sample data, stores no token or address, and is repeatable', async () => {
    const { server, screened } = await collect({}, ['other-1', 'EBA.other-2']);
    expect(server.exchanges.map(({ query }) => query.get('fields')).join()).not.toMatch(/sample|profile/);
    expect(screened.bytes.toString()).not.toMatch(/stand-in-token|@|127\.0/);
    expect((await collect({}, ['EBA.other-2', 'other-1'])).screened).toEqual(screened);
  });

  it('completes a two-part name with the configured database', async () => {
    const short = pathOf({ 'raw.instruments': ['holder'] });
    const settings = { services: { [NAMESPACE]: { service: 'warehouse', database: 'corep' } } };
    const { catalog } = await collect({}, [], settings, short);
    expect(securityControls(catalog, short).controls.personal_data.status).toBe('on_path');
  });

  it("gives a gap for an unmapped namespace rather than its namesake's entry", async () => {
    const both = pathOf({ [RAW]: ['holder'], copy: ['holder'] }, [{}, { namespace: 'postgres://test', table: RAW }]);
    const { controls, gaps } = securityControls((await collect({}, [], services, both)).catalog, both);
    expect([controls.tables[1].catalog_entry, codes(gaps)]).toEqual([null, ['CATALOG_SERVICE_UNMAPPED']]);
  });

  it.each(['', '/api', '/api/v1/'])('accepts an address that ends in "%s"', async (ending) => {
    const { url, token } = await standIn();
    expect(await checkOpenMetadata(client(url + ending, token))).toEqual({ version: '1.13.0', glossaries: 1 });
  });

  it('reports a wrong token or a wrong path instead of finding nothing', async () => {
    const { url, token } = await standIn();
    const wanted = { tables: [], terms: ['EBA.own-funds'] };
    await expect(checkOpenMetadata(client(url, 'old'))).rejects.toMatchObject(unavailable(/OM_JWT_TOKEN/));
    await expect(collectCatalog(client(`${url}/x`, token), wanted)).rejects.toMatchObject(unavailable(/HTTP 404/));
  });
});

describe('a misbehaving OpenMetadata', () => {
  const endless = (n: number) => ({ data: [termReply(`A.t${n}`)], paging: { total: 1e9, after: `c${n}` } });

  it.each<[string, string, (call: number) => [number, unknown], RegExp]>([
    ['pages for ever', 'b', (n) => [200, endless(n)], /limit of 1000 pages/],
    ['repeats a page', 'b', () => [200, endless(1)], /after 1 of 1000000000/],
    ['gives new cursors without terms', 'b', (n) => [200, { data: [], paging: { after: `c${n}` } }], /after 0 of/],
    ['ends before its total', 'b', () => [200, { data: [termReply('A.t')], paging: { total: 2 } }], /after 1 of 2/],
    ['gives no list', 'b', () => [200, {}], /other than a list/],
    ['gives another entity', 'A.b', () => [200, termReply('A.c')], /other than A\.b/],
    ['gives an entity of another form', 'A.b', () => [200, termReply('A.b', { owners: 1 })], /unknown form/],
    ['denies access', 'A.b', () => [403, { code: 403 }], /denied access to A\.b/],
    ["gives a proxy's 404 page", 'A.b', () => [404, '<html>'], /HTTP 404/],
    ['gives a sign-in page', 'A.b', () => [200, '<html>'], /other than JSON/],
  ])('is unavailable when it %s', async (_, term, reply, message) => {
    let calls = 0;
    const server = await serveOnLoopback((request, response) => {
      const [status, body] = request.url?.includes('/glossaryTerms') ? reply(calls++) : [200, { data: [] }];
      response.writeHead(status).end(typeof body === 'string' ? body : JSON.stringify(body));
    });
    onTestFinished(server.close);
    const collecting = collectCatalog(client(server.url, 'token'), { tables: [], terms: [term] });
    await expect(collecting).rejects.toMatchObject(unavailable(message));
  });
});
