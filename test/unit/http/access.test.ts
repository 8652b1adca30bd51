import { chmodSync, copyFileSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { grantsOf } from '../../../src/http/access/grants.js';
import { API_ROUTES } from '../../../src/http/api/routes.js';
import { PORTAL_ROUTES } from '../../../src/http/portal/routes.js';
import { CELL, JUNE, MARCH, OTHER, OTHER_ENTITY, portalArchive } from '../../support/portal-archive.js';
import { scratch } from '../../support/scratch.js';
import { ENTITY } from '../../support/synthetic-filing.js';
import { address, provider, questionFor, served } from './served.js';

const { archive, first, second, other } = await portalArchive();
const ROUTES = [...API_ROUTES, ...PORTAL_ROUTES];
const anonymous = (text: string) => text.replace(/request <code>[\w-]+/, '');

function copyOfArchive(): string {
  const copy = scratch();
  cpSync(archive, copy, { recursive: true });
  return copy;
}

describe('every route', () => {
  const { app, send, ask } = served(archive);

  it('is in the table, but for those that sign in or choose figures, and the one that a link leads to', () => {
    const others = app.routes.filter(
      ({ method, path }) => method !== 'GET' || !ROUTES.some((one) => one.path === path),
    );
    expect([...new Set(others.map(({ method, path }) => `${method} ${path}`))].sort()).toEqual([
      'ALL /*',
      'GET /api/v1/file',
      'GET /callback',
      'GET /sign-in',
      'GET /sign-out/provider',
      'POST /reply/add',
      'POST /reply/remove',
      'POST /sign-out',
    ]);
  });

  it.each(ROUTES)('$path answers a grant, and refuses no token, a bad token and no grant', async (route) => {
    const url = address(route.path, questionFor(route));
    const { status } = await ask('audit', route.path, questionFor(route));
    // Source rows need a grant of their own.
    if (route.path === '/rows') expect(status).toBe(403);
    else expect(status).toBeLessThan(400);
    expect((await send(url)).status).toBe(401);
    for (const [fault, token] of Object.entries(await provider.badTokens('reporting')))
      expect([fault, (await send(url, { authorization: `Bearer ${token}` })).status]).toEqual([fault, 401]);
    for (const group of ['former-audit', 'canteen'])
      expect((await ask(group, route.path, questionFor(route))).status).toBe(403);
  });

  it('does not tell a stranger whether it exists, and takes no other method', async () => {
    expect((await send('/api/v1/nothing')).status).toBe(401);
    expect((await ask('audit', '/api/v1/nothing')).json.error.code).toBe('ROUTE_NOT_FOUND');
    const authorization = `Bearer ${await provider.token('reporting')}`;
    expect((await send('/api/v1/register', { authorization }, 'DELETE')).status).toBe(404);
  });
});

describe('a bundle outside the grants', () => {
  const whole = served(archive);
  const cases = [
    {
      group: 'subsidiary',
      hidden: [ENTITY],
      references: [MARCH.toLowerCase(), `${MARCH}@9`, first.bundle_id],
    },
    { group: 'audit', hidden: [JUNE, OTHER_ENTITY], references: [JUNE, other.bundle_id] },
  ];

  it.each(cases)(
    'looks to $group on every route as if it had never been stored',
    async ({ group, hidden, references }) => {
      const copy = copyOfArchive();
      for (const folder of hidden) rmSync(join(copy, folder), { recursive: true });
      for (const folder of hidden) rmSync(join(copy, '_extracts', folder), { recursive: true });
      const without = served(copy);
      for (const route of ROUTES) {
        const namesBundle = route.required?.some((name) => ['bundle', 'after', 'extract'].includes(name));
        for (const reference of namesBundle ? references : ['']) {
          const question = questionFor(route, reference);
          const [a, b] = await Promise.all([whole, without].map(({ ask }) => ask(group, route.path, question)));
          expect([route.path, a.status, anonymous(a.text)]).toEqual([
            route.path,
            namesBundle ? 404 : 200,
            anonymous(b.text),
          ]);
        }
      }
    },
  );

  it('cannot be the other bundle of a letter', async () => {
    for (const path of ['/reply', '/api/v1/reply'])
      expect((await whole.ask('audit', path, { bundle: MARCH, compare: JUNE, cell: CELL })).status).toBe(404);
  });

  it('is not in the letter on a feed, which says that it covers a part only', async () => {
    const letter = async (group: string) =>
      (await whole.ask(group, '/impact/letter', { table: 'stg.loans', format: 'md' })).text;
    expect(await letter('reporting')).toMatch(/3 reports of 2 reporting entities/);
    expect(await letter('reporting')).not.toContain('only part');
    expect(await letter('audit')).toMatch(/records of 1 report .*covered only part of our records/s);
    expect(await letter('audit')).not.toMatch(/June|OTHERLEI/);
  });

  it('cannot be either side of a comparison', async () => {
    for (const path of ['/diff', '/api/v1/diff'])
      for (const sides of [
        { before: OTHER, after: MARCH },
        { before: MARCH, after: OTHER },
      ])
        expect((await whole.ask('audit', path, sides)).status).toBe(404);
    expect((await whole.ask('audit', '/diff', { before: MARCH, after: MARCH })).text).not.toContain('2026-06-30');
  });

  it('lends no table name to an impact answer or its suggestions', async () => {
    const asked = async (group: string) =>
      (await whole.ask(group, '/api/v1/impact', { table: 'loans_abroa' })).json.impact;
    expect((await asked('reporting')).candidates).toEqual(['db.raw.loans_abroad']);
    expect(await asked('audit')).toMatchObject({ candidates: [], bundles_searched: 2 });
  });

  it('is not read, so its damage shows only to those who may see it', async () => {
    const copy = copyOfArchive();
    rmSync(join(copy, OTHER, 'v000001.zip'));
    writeFileSync(join(copy, OTHER, 'v000001.zip'), 'not a ZIP');
    const { ask } = served(copy);
    expect((await ask('audit', '/api/v1/register')).json.bundles).toHaveLength(2);
    expect((await ask('subsidiary', '/api/v1/register')).json.error.code).toBe('ARCHIVE_DAMAGED');
  });

  it('is named above the sound series when it is damaged, under a failing status', async () => {
    const copy = copyOfArchive();
    writeFileSync(join(copy, OTHER, 'v000002.zip'), 'not a ZIP');
    const { ask, log } = served(copy);
    const { status, json } = await ask('reporting', '/api/v1/register');
    expect([status, json.error.code, log.at(-1).code]).toEqual([409, 'ARCHIVE_DAMAGED', 'ARCHIVE_DAMAGED']);
    expect(json.problems).toMatchObject([{ code: 'VERSION_UNREADABLE', subject: `${OTHER}/v000002.zip` }]);
    const all = (await whole.ask('reporting', '/api/v1/register')).json.bundles;
    expect(json.bundles).toEqual(all.filter(({ location }) => !location.startsWith(OTHER)));
    const page = await ask('reporting', '/');
    expect(page.status).toBe(409);
    expect(page.text).toMatch(/This answer is incomplete.*v000002\.zip.*Reference date/s);
    const impact = await ask('reporting', '/api/v1/impact', { table: 'stg.loans' });
    expect([impact.status, impact.json.error.code, impact.json.impact.problems]).toEqual([
      409,
      'ARCHIVE_DAMAGED',
      json.problems,
    ]);
    const impactPage = await ask('reporting', '/impact', { table: 'stg.loans' });
    expect([impactPage.status, impactPage.text]).toEqual([
      409,
      expect.stringMatching(/is incomplete.*Cells depend on/s),
    ]);
  });

  it('cannot be reached by a file path or a URL', async () => {
    for (const bundle of [
      other.location,
      `../${OTHER}/v000001.zip`,
      `${ENTITY}/../${OTHER}`,
      's3://bucket/v000001.zip',
    ])
      expect((await whole.ask('audit', '/api/v1/bundle', { bundle })).json.error.code).toBe('BUNDLE_NOT_FOUND');
  });
});

describe('a grant', () => {
  it('lasts to the end of its last day in UTC', () => {
    const [person, grants] = [
      { subject: 'a', name: 'a', groups: [] },
      [{ subject: 'a', entities: ['*'], expires: '2027-04-30' }],
    ];
    expect(grantsOf(person, grants, new Date('2027-04-30T23:59:59Z'))).toEqual(grants);
    expect(() => grantsOf(person, grants, new Date('2027-05-01T00:00:00Z'))).toThrow(/has expired/);
  });

  it("joins with another without lending it its period, and a group's name is no subject", async () => {
    const { send } = served(archive);
    const seen = async (claims: object) => {
      const response = await send('/api/v1/register', {
        authorization: `Bearer ${await provider.token('none', claims)}`,
      });
      return (await response.json()).bundles?.map(({ bundle_id }) => bundle_id);
    };
    expect(await seen({ groups: ['audit', 'subsidiary'] })).toEqual(
      [first, second, other].map(({ bundle_id }) => bundle_id),
    );
    expect(await seen({ sub: 'reporting', groups: ['confidential'] })).toBeUndefined();
    expect(await seen({ groups: 'not-reporting' })).toBeUndefined();
  });
});

describe('a download from a folder', () => {
  it('gives the stored bytes for a minute, without a token', async () => {
    const { ask, send, clock } = served(archive);
    const { json } = await ask('audit', '/api/v1/download', { bundle: MARCH });
    const response = await send(json.url);
    expect(response.headers.get('content-disposition')).toContain(json.file_name);
    expect(Buffer.from(await response.arrayBuffer()).equals(readFileSync(second.location))).toBe(true);
    clock.ahead = 61;
    expect((await (await send(json.url)).json()).error.code).toBe('LINK_INVALID');
  });

  it('refuses a link that was turned to another bundle, and is no session', async () => {
    const { ask, send } = served(archive);
    const pass = new URL((await ask('audit', '/api/v1/download', { bundle: MARCH })).json.url).searchParams.get('pass');
    const [header, body, signature] = pass.split('.');
    const turned = Buffer.from(Buffer.from(body, 'base64url').toString().replace(ENTITY, OTHER_ENTITY)).toString(
      'base64url',
    );
    expect((await send(`/api/v1/file?pass=${header}.${turned}.${signature}`)).status).toBe(403);
    expect((await send('/api/v1/file', { authorization: `Bearer ${await provider.token('reporting')}` })).status).toBe(
      403,
    );
    expect((await send('/', { cookie: `__Host-corep-evidence-session=${pass}` })).status).toBe(401);
  });

  it('refuses a file that was replaced after the link was made', async () => {
    const copy = copyOfArchive();
    const { ask, send } = served(copy);
    const { url } = (await ask('audit', '/api/v1/download', { bundle: MARCH })).json;
    chmodSync(join(copy, MARCH, 'v000002.zip'), 0o644);
    copyFileSync(other.location, join(copy, MARCH, 'v000002.zip'));
    expect((await send(url)).status).toBe(409);
  });
});

describe('the log', () => {
  it.each(ROUTES)('has who asked $path, and what', async (route) => {
    const { ask, log } = served(archive);
    const question = questionFor(route);
    const { headers, status } = await ask('audit', route.path, question);
    const who = { subject: 'audit-1', path: route.path, request_id: headers.get('x-request-id') };
    const parameters = Object.fromEntries(Object.entries(question).map(([name, value]) => [name, [value]]));
    expect(log).toMatchObject([
      { event: 'question', ...who, parameters },
      { event: 'reply', ...who, status },
    ]);
    if (question.bundle) expect(log[1].bundles).toEqual([second.bundle_id]);
  });

  it('has refusals and the use of a link, and no token or filed value', async () => {
    const { ask, send, log } = served(archive);
    await ask('former-audit', '/trace', { bundle: MARCH, cell: CELL });
    expect(log.at(-1)).toMatchObject({ subject: 'former-audit-1', code: 'ACCESS_DENIED' });
    await ask('audit', '/trace', { bundle: MARCH, cell: CELL, access_token: await provider.token('audit') });
    await send('/', { authorization: `Bearer ${(await provider.badTokens('audit')).expired}` });
    await send((await ask('audit', '/api/v1/download', { bundle: MARCH })).json.url, {}, 'HEAD');
    expect(log.at(-1)).toMatchObject({ path: '/api/v1/file', subject: 'audit-1', bundles: [second.bundle_id] });
    expect(JSON.stringify(log)).not.toMatch(/eyJ|"2,?002"/);
  });

  it('must take a question before it is answered', async () => {
    const failing = ({ event }) => {
      if (event === 'question') throw new Error('The disk is full.');
    };
    expect((await served(archive, { log: failing }).ask('audit', '/api/v1/register')).json.error.code).toBe('INTERNAL');
  });
});
