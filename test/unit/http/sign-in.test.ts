import { describe, expect, it, vi } from 'vitest';
import { oidcGate } from '../../../src/http/access/oidc-gate.js';
import { lambdaHandler } from '../../../src/http/lambda.js';
import { AUDIENCE, CLIENT_SECRET } from '../../support/identity-provider.js';
import { onLoopback } from '../../support/on-loopback.js';
import { scratch } from '../../support/scratch.js';
import { ACCESS, address, ORIGIN, provider, served } from './served.js';

const cookiesOf = (response: Response) => response.headers.getSetCookie().map((line) => line.split(';')[0]);

/** Does at the provider what a browser does, and gives the address that it is sent back to. */
async function atProvider(start: string, account: string): Promise<string> {
  const cookies: string[] = [];
  let url = start;
  while (url.startsWith(provider.issuer)) {
    const form = url.includes('/interaction/') ? { method: 'POST', body: new URLSearchParams({ account }) } : {};
    const response = await fetch(url, { ...form, redirect: 'manual', headers: { cookie: cookies.join('; ') } });
    cookies.unshift(...cookiesOf(response));
    url = new URL(response.headers.get('location'), url).href;
  }
  return url;
}

async function begun({ send }, to = '/') {
  const response = await send(address('/sign-in', { to }));
  return { url: response.headers.get('location'), cookie: cookiesOf(response).join('; ') };
}

async function signedIn(site, to = '/') {
  const { url, cookie } = await begun(site, to);
  const response = await site.send(await atProvider(url, 'audit'), { cookie });
  return { response, cookie: cookiesOf(response).at(-1) };
}

describe('signing in', () => {
  it('leads back to the shared link, with a cookie that scripts and other sites cannot use', async () => {
    const [site, shared] = [served(scratch()), '/impact?column=a%26b+c&entity=X.CON'];
    expect(await (await site.send(shared)).text()).toContain(encodeURIComponent(shared));
    const { response, cookie } = await signedIn(site, shared);
    expect(response.headers.get('location')).toBe(shared);
    expect(response.headers.getSetCookie().at(-1)).toMatch(
      /^__Host-.*Max-Age=3600; Path=\/; HttpOnly; Secure; SameSite=Lax$/,
    );
    expect(await (await site.send(shared, { cookie })).text()).toContain('audit@bank.example');
    expect(site.log.find(({ path }) => path === '/callback')).toMatchObject({ subject: 'audit', status: 303 });
  });

  it('works for a client with a secret, and fails with the wrong one', async () => {
    const withSecret = (secret: string) =>
      served(scratch(), { gate: oidcGate({ ...ACCESS, client_id: 'confidential' }, secret) });
    expect((await signedIn(withSecret(CLIENT_SECRET))).response.status).toBe(303);
    expect((await signedIn(withSecret('wrong'))).response.status).toBe(401);
  });

  it.each([
    [undefined, true],
    ['post', false],
  ] as const)('sends the secret as client_auth %s says', async (client_auth, inHeader) => {
    const gate = oidcGate({ ...ACCESS, client_id: 'confidential', client_auth }, CLIENT_SECRET);
    const calls = vi.spyOn(globalThis, 'fetch');
    await signedIn(served(scratch(), { gate }));
    const [, { headers, body }] = calls.mock.calls.find(([url]) => String(url).endsWith('/token'));
    calls.mockRestore();
    expect([new Headers(headers).has('authorization'), String(body).includes('client_secret=')]).toEqual([
      inHeader,
      !inHeader,
    ]);
  });

  it('offers another account, and the way to sign out at the provider', async () => {
    const { send } = served(scratch());
    const location = async (path: string, through = send) => (await through(path)).headers.get('location');
    expect(await location('/sign-in')).not.toContain('prompt=');
    expect(await location('/sign-in?to=/&afresh')).toContain('prompt=login');
    expect(await location('/sign-out/provider')).toContain(`${provider.issuer}/session/end?`);
    const sign_out_url = 'https://login.bank.example/logout?client_id=portal';
    const other = served(scratch(), { gate: oidcGate({ ...ACCESS, sign_out_url }) });
    expect(await location('/sign-out/provider', other.send)).toBe(sign_out_url);
  });

  it.each(['//elsewhere.example', '/\\elsewhere.example', '/\t/elsewhere.example', 'https://elsewhere.example/'])(
    'never leads on to %j',
    async (to) => expect((await signedIn(served(scratch()), to)).response.headers.get('location')).toBe('/'),
  );

  it('takes a code only from the browser that asked for it, once, and within ten minutes', async () => {
    const site = served(scratch());
    const [mine, theirs] = [await begun(site), await begun(site)];
    const callback = async () => new URL(await atProvider(theirs.url, 'reporting'));
    expect((await site.send((await callback()).href, { cookie: mine.cookie })).status).toBe(401);
    const restated = await callback();
    restated.searchParams.set('state', new URL(mine.url).searchParams.get('state'));
    expect((await site.send(restated.href, { cookie: mine.cookie })).status).toBe(401);
    const [own, both] = [(await callback()).href, { cookie: `${mine.cookie}; ${theirs.cookie}` }];
    expect([(await site.send(own, both)).status, (await site.send(own, both)).status]).toEqual([303, 401]);
    site.clock.ahead = 601;
    expect((await site.send((await callback()).href, both)).status).toBe(401);
  });

  it('lasts an hour, under one secret, and a withdrawn grant ends it at once', async () => {
    const site = served(scratch());
    const { cookie } = await signedIn(site);
    expect((await served(scratch()).send('/', { cookie })).status).toBe(200);
    expect((await served(scratch(), { secret: 'o'.repeat(32) }).send('/', { cookie })).status).toBe(401);
    expect((await served(scratch(), { gate: oidcGate({ ...ACCESS, grants: [] }) }).send('/', { cookie })).status).toBe(
      403,
    );
    site.clock.ahead = 3601;
    expect((await site.send('/', { cookie })).status).toBe(401);
  });

  it("is ended only by the portal's own form", async () => {
    const { send } = served(scratch());
    expect(cookiesOf(await send('/sign-out', { origin: 'https://elsewhere.example' }, 'POST'))).toEqual([]);
    expect(cookiesOf(await send('/sign-out', { origin: ORIGIN }, 'POST'))).toEqual([
      '__Host-corep-evidence-session=',
      '__Host-corep-evidence-reply=',
    ]);
  });

  it("works through API Gateway's events", async () => {
    const handler = lambdaHandler(served(scratch()).ports);
    const invoke = ({ pathname, search }: URL, cookies: string[] = []) =>
      handler({
        rawPath: pathname,
        rawQueryString: search.slice(1),
        cookies: cookies.map((line) => line.split(';')[0]),
        requestContext: { domainName: 'id.execute-api.example', http: { method: 'GET' } },
      });
    const start = await invoke(new URL('/sign-in', ORIGIN));
    const back = await invoke(new URL(await atProvider(start.headers.location, 'audit')), start.cookies);
    expect(atob((await invoke(new URL(ORIGIN), back.cookies)).body)).toContain('audit@bank.example');
  });
});

describe('the provider', () => {
  it('issues access tokens that the API takes', async () => {
    const client = { client_id: 'confidential', client_secret: CLIENT_SECRET };
    const body = new URLSearchParams({ ...client, grant_type: 'client_credentials', resource: `urn:${AUDIENCE}` });
    const { access_token } = await (await fetch(`${provider.issuer}/token`, { method: 'POST', body })).json();
    const response = await served(scratch()).send('/api/v1/register', { authorization: `Bearer ${access_token}` });
    expect((await response.json()).scope).toMatchObject([{ from: '2026-04-01', to: null }]);
  });

  it('may name groups in another claim', async () => {
    const gate = oidcGate({ ...ACCESS, groups_claim: 'cognito:groups' });
    const token = await provider.token('reporting', { 'cognito:groups': ['audit', 'canteen'] });
    expect((await gate.holderOf(token)).groups).toEqual(['audit']);
  });

  it('may name the client in place of an audience, as Cognito does', async () => {
    const holder = async (changes: object) =>
      oidcGate(ACCESS).holderOf(
        await provider.token('audit', { aud: undefined, client_id: AUDIENCE, token_use: 'access', ...changes }),
      );
    expect((await holder({})).groups).toEqual(['audit']);
    for (const changes of [{ client_id: 'another' }, { token_use: 'id' }, { token_use: undefined }, { aud: 'another' }])
      await expect(holder(changes)).rejects.toMatchObject({ code: 'TOKEN_INVALID' });
  });

  it.each([{ _claim_names: { groups: 'src1' } }, { hasgroups: true }])(
    'may leave out the groups as Entra ID does, which the refusal says',
    async (overage) => {
      const authorization = `Bearer ${await provider.token('audit', { groups: undefined, ...overage })}`;
      const response = await served(scratch()).send('/api/v1/register', { authorization });
      expect([response.status, await response.text()]).toEqual([403, expect.stringContaining('too many groups')]);
    },
  );

  it('lets nobody in while it is down, and is asked again', async () => {
    const down = new Set(['/.well-known/openid-configuration', '/jwks']);
    const issuer = await onLoopback((request, response) => {
      response.writeHead(down.delete(request.url) ? 502 : 200, { 'content-type': 'application/json' });
      response.end(JSON.stringify({ issuer, jwks_uri: `${issuer}/jwks`, keys: [] }));
    });
    const { ask } = served(scratch(), { gate: oidcGate({ ...ACCESS, issuer }) });
    const status = async () => (await ask('audit', '/api/v1/register')).status;
    expect([await status(), await status(), await status()]).toEqual([503, 503, 401]);
  });
});

describe('the access settings', () => {
  it.each([
    [{ issuer: 'http://login.bank.example' }, /issuer must be an https/],
    [{ public_url: 'http://evidence.bank.example' }, /public_url must be an https/],
    [{ public_url: `${ORIGIN}/portal` }, /no path/],
    [{ grants: [{ entities: ['*'], expires: 'never' }] }, /grants\[0\] must name either/],
    [{ grants: [{ subject: 'a', group: 'b', entities: ['*'], expires: 'never' }] }, /grants\[0\] must name either/],
  ])('refuse %j', (changes, message) => {
    expect(() => oidcGate({ ...ACCESS, ...changes })).toThrow(message);
  });

  it('refuse a short session secret', () => {
    expect(() => served(scratch(), { secret: 'short' })).toThrow(/at least 32/);
  });
});
