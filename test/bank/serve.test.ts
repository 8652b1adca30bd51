import { once } from 'node:events';
import { get } from 'node:http';
import { afterAll, describe, expect, it } from 'vitest';
import { BANK, bankArchive } from '../support/bank-archive.js';
import { cli } from '../support/cli.js';
import { serving } from '../support/serving.js';

const { archive } = bankArchive();
const { url, token, log, stop } = await serving(['--archive', archive, '--port', '0']);
afterAll(stop);

const headers = { authorization: `Bearer ${token}` };
const TRACE = `/trace?bundle=${BANK}/corep_of/2026-03-31&cell=c01.00+r20+c10`;

describe('serve without access settings', () => {
  it('listens on loopback, answers only its token, and logs the question', async () => {
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    const { trace } = await (await fetch(`${url}/api/v1${TRACE}`, { headers })).json();
    expect(trace.answer.xbrl_fact.value).toBe('4250000000');
    for (const authorization of ['', 'Bearer wrong', `Bearer ${token}x`])
      expect((await fetch(`${url}/api/v1${TRACE}`, { headers: { authorization } })).status).toBe(401);
    await expect.poll(() => log()[0]).toMatchObject({ subject: 'local', parameters: { cell: ['c01.00 r20 c10'] } });
  });

  it('turns the token into a session, which leads to the page that was asked for', async () => {
    const signIn = (given: string) =>
      fetch(`${url}/sign-in?${new URLSearchParams({ token: given, to: TRACE })}`, { redirect: 'manual' });
    expect((await signIn('')).status).toBe(401);
    const signedIn = await signIn(token);
    const cookie = signedIn.headers.getSetCookie()[0].split(';')[0];
    const page = await fetch(url + signedIn.headers.get('location'), { headers: { cookie } });
    expect(await page.text()).toContain('4,250,000,000');
    expect(page.headers.get('content-security-policy')).toMatch(/^default-src 'none'; style-src 'sha256-/);
    expect(JSON.stringify(log())).not.toContain(token);
  });

  it('refuses another host name even with the token', async () => {
    const statusUnder = async (name: string) => {
      const request = get(url, { headers: { ...headers, host: `${name}:${new URL(url).port}` }, agent: false });
      const [response] = await once(request, 'response');
      return response.resume().statusCode;
    };
    expect([await statusUnder('localhost'), await statusUnder('rebound.example')]).toEqual([200, 403]);
  });

  it('will not listen beyond loopback, or on a port that is taken', async () => {
    const [open, taken] = await Promise.all([
      cli(['serve', '--archive', archive, '--host', 'portal.invalid']),
      cli(['serve', '--archive', archive, '--port', new URL(url).port]),
    ]);
    expect(open).toMatchObject({ exit: 2, stderr: expect.stringContaining('only for loopback') });
    expect(taken).toMatchObject({ exit: 2, stderr: expect.stringContaining('EADDRINUSE') });
  });
});
