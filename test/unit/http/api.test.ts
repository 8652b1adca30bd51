import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { describe, expect, it } from 'vitest';
import { strictSchema } from '../../../scripts/schema-variants.js';
import { folderStore } from '../../../src/adapters/folder-store.js';
import { EvidenceError } from '../../../src/base/errors.js';
import { fileRanges } from '../../../src/bundle/file-ranges.js';
import { openBundle } from '../../../src/bundle/open-bundle.js';
import { impactPage } from '../../../src/http/answers/impact.js';
import { API_ROUTES } from '../../../src/http/api/routes.js';
import { lambdaHandler } from '../../../src/http/lambda.js';
import { pageMadeOf } from '../../../src/http/paging.js';
import { readParameters } from '../../../src/http/parameters.js';
import { traceCell } from '../../../src/questions/trace/trace.js';
import { CELL, JUNE, MARCH, markup, OPEN_CELL, OTHER, portalArchive } from '../../support/portal-archive.js';
import { scratch } from '../../support/scratch.js';
import { draftOf, sealed } from '../../support/sealing.js';
import { ENTITY } from '../../support/synthetic-filing.js';
import { diffBundles } from '../../support/whole-diff.js';
import { address, provider, questionFor, served } from './served.js';

const { archive, first, second, june, other } = await portalArchive();
const { app, ports, ask, send } = served(archive);
const get = (name: string, query = {}) => ask('reporting', `/api/v1/${name}`, query);
const opened = ({ location }) => openBundle(fileRanges(location));

async function pages(name: string, query: object) {
  const all = [(await get(name, query)).json];
  while (all.at(-1).next) all.push((await get(name, { ...query, cursor: all.at(-1).next })).json);
  return all;
}

describe('the OpenAPI document', async () => {
  const document = (await get('openapi.json')).json;
  const ajv = new Ajv2020({ allowUnionTypes: true, strictTypes: false, inlineRefs: false, code: { optimize: false } });
  formats.default(ajv);
  ajv.addKeyword('components').addSchema({ components: strictSchema(JSON.stringify(document.components)) }, 'api');

  function faults(path: string, { status, headers, json }) {
    const content = document.paths[path].get.responses[status].content[headers.get('content-type')];
    if (!content) return ['an undeclared media type'];
    return !content.schema || ajv.validate(`api${content.schema.$ref}`, json) ? [] : ajv.errors;
  }

  it('names exactly the routes that are served, and version 1 keeps these parameters', () => {
    const routes = app.routes.filter(({ path }) => path.startsWith('/api/')).map(({ path }) => path);
    expect(Object.keys(document.paths).sort()).toEqual(routes.sort());
    const signature = ({ operationId, parameters }) =>
      [operationId, ...parameters.map(({ name, required }) => (required ? name : `[${name}]`))].join(' ');
    expect(Object.values(document.paths).map(({ get }) => signature(get))).toEqual([
      'register [entity] [module] [from] [to] [limit] [cursor]',
      'bundle bundle',
      'cells bundle [search] [limit] [cursor]',
      'facts bundle cell [search] [limit] [cursor]',
      'trace bundle cell [where] [limit] [cursor]',
      'impact table [column] [entity] [module] [from] [to] [limit] [cursor]',
      'diff before after [search] [limit] [cursor]',
      'reply bundle cell [where] [compare] [format] [cover]',
      'impact_letter table [column] [entity] [module] [from] [to] [format] [cover]',
      'download bundle',
      'extracts [entity] [module] [from] [to] [limit] [cursor]',
      'extract extract',
      'openapi',
      'file pass',
    ]);
  });

  it.each(API_ROUTES)('describes the answer and the refusals of $path', async (route) => {
    const question = { ...questionFor(route), ...(route.path.endsWith('diff') ? { before: `${MARCH}@1` } : {}) };
    const replies = [
      await ask('audit', route.path, question),
      await ask('audit', route.path, { ...question, entitiy: ENTITY }),
      await ask('canteen', route.path, question),
    ];
    expect(replies.map(({ status }) => status)).toEqual([200, 400, 403]);
    expect(replies.flatMap((reply) => faults(route.path, reply))).toEqual([]);
    expect(replies[0].text).not.toContain(archive);
  });

  it('would notice a reply with a key too many', async () => {
    const reply = await get('bundle', { bundle: MARCH });
    reply.json.summary.coverage.more = 1;
    expect(faults('/api/v1/bundle', reply)).not.toEqual([]);
  });
});

describe('an answer', () => {
  it('is the trace that the command line gives, with the key for its location', async () => {
    const direct = await traceCell(
      await opened(first),
      { text: 'c28.00 c10', where: { qINC: 'CP2' } },
      folderStore(archive),
    );
    const { trace } = (await get('trace', { bundle: first.bundle_id, cell: 'c28.00 c10', where: 'qINC=CP2' })).json;
    expect(trace).toEqual({ ...direct, bundle: { ...direct.bundle, location: `${MARCH}/v000001.zip` } });
    expect(trace.bundle).toMatchObject({ current: false, later_versions: [2] });
  });

  it('lists what an unclear question could mean, and suggests cells near one that was not filed', async () => {
    const unclear = await get('trace', { bundle: MARCH, cell: OPEN_CELL });
    expect([unclear.status, unclear.json.error.candidates.length]).toEqual([400, 3]);
    const absent = await get('facts', { bundle: MARCH, cell: 'C 01.00 r0011 c0010' });
    expect([absent.status, absent.json.error.candidates[0]]).toEqual([404, expect.stringContaining(CELL)]);
  });

  it('finds cells and facts however they are written, and gives a value only where there is one', async () => {
    const found = async (search: string) => (await get('cells', { bundle: MARCH, search })).json.cells;
    expect(await found('c1.0 r10 c10')).toMatchObject([{ cell: CELL, fact: { value: '2002', unit: 'EUR' } }]);
    expect(await found('OWN FUNDS')).toMatchObject([{ cell: CELL }]);
    expect(await found('C 28.00')).toMatchObject([{ cell: OPEN_CELL, facts: 3, fact: null }]);
    const { facts } = (await get('facts', { bundle: MARCH, cell: OPEN_CELL, search: 'cp2' })).json;
    expect(facts).toMatchObject([{ keys: { qINC: 'CP2' }, value: '500002' }]);
  });

  it('filters the register by entity in any case and by period', async () => {
    const ids = async (query: object) => (await get('register', query)).json.bundles.map((row) => row.bundle_id);
    expect(await ids({ entity: ENTITY.toLowerCase(), from: '2026-06-30' })).toEqual([june.bundle_id]);
    expect(await ids({ to: '2026-03-31', module: 'COREP_SYN' })).toEqual(
      [first, second, other].map((one) => one.bundle_id),
    );
  });

  it('drafts a reply about several cells', async () => {
    const reply = await get('reply', { bundle: MARCH, cell: [CELL, 'C 01.00 r0020 c0010'], format: 'md' });
    expect(reply.headers.get('content-disposition')).toMatch(/^attachment; filename="reply_.*_v2\.md"$/);
    for (const text of [CELL, 'C 01.00 r0020 c0010', second.bundle_id]) expect(reply.text).toContain(text);
  });

  it('keeps the cause of an outage for the log', async () => {
    const list = () => Promise.reject(new EvidenceError('STORAGE_UNAVAILABLE', 's3://private-name is down.'));
    const broken = served(archive, { archive: { ...folderStore(archive), list } });
    const { status, text } = await broken.ask('audit', '/api/v1/register');
    expect([status, text.includes('private-name')]).toEqual([503, false]);
    expect(broken.log.at(-1).reasons).toEqual(['s3://private-name is down.']);
  });
});

describe('pages', () => {
  const lists = {
    register: [{}, 1, (page) => page.bundles],
    cells: [{ bundle: MARCH }, 50, (page) => page.cells],
    facts: [{ bundle: MARCH, cell: OPEN_CELL }, 2, (page) => page.facts],
    trace: [
      { bundle: MARCH, cell: CELL },
      3,
      ({ trace: { answer } }) => [answer.lineage_chain, answer.sources, answer.runs].flat(),
    ],
    impact: [{ table: 'stg.loans' }, 3, (page) => page.impact.bundles],
    diff: [{ before: `${MARCH}@1`, after: MARCH }, 3, (page) => page.diff.changes],
  };

  it.each(Object.entries(lists))('of %s add up to the whole', async (name, [query, limit, itemsOf]) => {
    const [whole, parts] = [await pages(name, query), await pages(name, { ...query, limit: String(limit) })];
    expect([whole.length, parts.length > 1]).toEqual([1, true]);
    expect(parts.flatMap(itemsOf)).toEqual(itemsOf(whole[0]));
  });

  it('of a diff each count all changes, and hold the paths and SQL that they name', async () => {
    const whole = await diffBundles(await opened(first), await opened(second));
    for (const { diff } of await pages('diff', { before: `${MARCH}@1`, after: MARCH, limit: '2' })) {
      expect(diff).toMatchObject({ counts: whole.counts, sql: whole.sql });
      for (const { path } of diff.changes) expect(diff.paths).toContainEqual(whole.paths[path]);
    }
  });

  it('of an impact repeat a bundle whose cells do not fit in one item', async () => {
    const given = readParameters(new URLSearchParams({ table: 'loans_abroad' }), { required: ['table'] });
    const { whole, bundles } = await impactPage({ archive: folderStore(archive), given }, { limit: 100, cells: 50 });
    expect(bundles.filter(({ bundle_id }) => bundle_id === other.bundle_id)).toHaveLength(3);
    for (const list of ['cells', 'undetermined'])
      expect(bundles.flatMap((one) => one[list])).toEqual(whole.bundles.flatMap((one) => one[list]));
  });

  it('of two bundles are never joined', async () => {
    const { next } = (await get('cells', { bundle: MARCH, limit: '5' })).json;
    expect((await get('cells', { bundle: JUNE, cursor: next })).json.error.message).toMatch(/first page/);
    expect((await get('register', { cursor: 'nonsense' })).status).toBe(400);
  });

  it('end at 2 MiB of finished items, whatever the limit, and always advance', async () => {
    const sized = (bytes: number) => pageMadeOf(Array(5).fill('x'), 'source', { limit: 1000 }, (x) => x.repeat(bytes));
    expect((await sized(900_000)).items).toHaveLength(2);
    expect((await sized(3_000_000)).items).toHaveLength(1);
  });
});

describe('limits', () => {
  it.each([
    ['8,000 characters for an address', { bundle: MARCH, cell: 'x'.repeat(8001) }],
    ['1,200 characters for a parameter', { bundle: MARCH, cell: 'x'.repeat(1201) }],
    ['50 values for a parameter', { bundle: MARCH, cell: CELL, where: Array(51).fill('a=b') }],
    ['10,000 items for a page', { bundle: MARCH, cell: CELL, limit: '10001' }],
  ])('name %s', async (limit, query) => {
    expect(await get('trace', query)).toMatchObject({ status: 413, text: expect.stringContaining(limit) });
  });

  it('name the length of a token', async () => {
    const response = await send('/api/v1/register', { authorization: `Bearer ${'x'.repeat(16_001)}` });
    expect(await response.text()).toContain('16,000 characters for a token');
  });

  it.each([
    { from: '2026-02-30' },
    { limit: '0' },
    { limit: '1e3' },
    { entity: ['a', 'b'] },
    { from: '2026-06-30', to: '2026-03-31' },
  ])('refuse %j', async (query) => {
    expect((await get('register', query)).json.error.code).toBe('USAGE');
  });

  it("keep a reply within Lambda's 6 MB even if JSON would double it, and refuse a larger one", async () => {
    const summary = JSON.parse(String(await (await opened(first)).read('data/summary.json')));
    const folder = join(scratch(), 'archive');
    for (const [id, quotes] of [
      ['large', 2_090_000],
      ['too-large', 2_100_000],
    ]) {
      const files = { 'data/summary.json': JSON.stringify({ ...summary, reason: '"'.repeat(quotes) }) };
      await sealed(draftOf(id, { files }), { store: folderStore(folder) });
    }
    const invoke = async (version: number) =>
      lambdaHandler({ ...ports, archive: folderStore(folder) })({
        rawPath: '/api/v1/bundle',
        rawQueryString: `bundle=${ENTITY}/corep_of/2026-03-31@${version}`,
        headers: { authorization: `Bearer ${await provider.token('audit')}` },
        requestContext: { domainName: 'id.execute-api.example', http: { method: 'GET' } },
      });
    const [large, tooLarge] = [await invoke(1), await invoke(2)];
    expect([large.statusCode, JSON.stringify(large).length < 6_000_000]).toEqual([200, true]);
    expect([tooLarge.statusCode, atob(tooLarge.body)]).toEqual([413, expect.stringContaining('4 MiB for a reply')]);
  });
});

describe('the portal', () => {
  const hrefs = (html: string) =>
    [...html.matchAll(/href="(\/[^"]*)"/g)].map(([, href]) => href.replaceAll('&#x3D;', '=').replaceAll('&amp;', '&'));

  it('has no dead link, no script and no markup from a bundle or an address', async () => {
    const headers = { authorization: `Bearer ${await provider.token('reporting', { email: markup('name') })}` };
    const typed = { search: markup('search'), table: markup('table'), entity: markup('entity') };
    const starts = ['/', address('/impact', { table: 'stg.loans' }), address('/', typed), address('/impact', typed)];
    const found = new Set([...starts, address('/bundle', { bundle: OTHER, ...typed })]);
    const texts = [];
    for (const url of found) {
      const response = await send(url, headers);
      expect([url, response.status < 400]).toEqual([url, true]);
      const html = await response.text();
      // An export is no page, and holds users' text as it is.
      if (/^text\/csv|spreadsheetml/.test(response.headers.get('content-type'))) continue;
      texts.push(html);
      // One cell of each sort is enough, and the verifier page has its own tests.
      const links = [...hrefs(html), response.headers.get('location') ?? ''];
      for (const href of links)
        if (/^\/(?!verify)/.test(href) && !/r(?!00[12]0)\d{4}|06-30.*cell/.test(href)) found.add(href);
    }
    expect(new Set([...found].map((url) => url.split('?')[0])).size).toBe(12);
    expect(texts.join()).not.toMatch(/<mark|<script|\b(compliant|enforced|undefined)\b|\[object/);
    for (const place of ['label', 'sql', 'reason', 'file', 'key', 'name', 'search', 'table', 'entity', 'recipient'])
      expect(texts.join().includes(`&lt;mark id&#x3D;${place}&gt;`), place).toBe(true);
  });

  it('offers the facts of a cell that has several, and says when a version is superseded', async () => {
    const { headers } = await ask('audit', '/trace', { bundle: MARCH, cell: OPEN_CELL });
    expect(headers.get('location')).toBe(`/facts?bundle=${MARCH}@2&cell=C+28.00+c0010`);
    expect((await ask('audit', '/trace', { bundle: `${MARCH}@1`, cell: CELL })).text).toContain('is superseded');
    expect((await ask('audit', '/trace', { bundle: MARCH, cell: CELL })).text).not.toContain('is superseded');
  });

  it('never calls a name that it does not know harmless, and states what was searched', async () => {
    const { text } = await ask('audit', '/impact', { table: 'no_such_table' });
    expect(text).toContain('does not show that no cell depends on it');
    expect(text).toContain(`${ENTITY}, reference dates from 2026-01-01 to 2026-03-31, until 2999-12-31`);
  });
});
