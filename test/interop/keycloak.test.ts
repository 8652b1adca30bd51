import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { commitBundle } from '../../src/archive/commit.js';
import { scratch } from '../support/scratch.js';
import { draftOf, portsOf } from '../support/sealing.js';
import { serving } from '../support/serving.js';
import { chromium } from './servers/chromium.js';
import { CLIENT, PASSWORD, startKeycloak } from './servers/keycloak.js';
import { freePort } from './servers/processes.js';

const ports = portsOf();
await commitBundle(draftOf('first'), ports);
const port = await freePort();
const keycloak = await startKeycloak(`http://127.0.0.1:${port}`);
afterAll(() => keycloak.stop());

const grants = [{ group: 'audit', entities: ['*'], expires: 'never' }];
const access = { issuer: keycloak.issuer, audience: CLIENT.audience, client_id: CLIENT.id, grants };
const settings = JSON.stringify({ archive: ports.store.location, access });
const config = join(scratch({ 'settings.yaml': settings }), 'settings.yaml');
const portal = await serving(['--config', config, '--port', String(port)], {
  COREP_EVIDENCE_CLIENT_SECRET: CLIENT.secret,
  NODE_EXTRA_CA_CERTS: keycloak.certificate,
});
afterAll(() => portal.stop());
const browser = await chromium();
afterAll(() => browser.close());

it('signs a person in, out at Keycloak too, and in again under another account', async () => {
  // The portal checks Keycloak's certificate. The browser is spared that.
  const page = await (await browser.newContext({ ignoreHTTPSErrors: true })).newPage();
  const follow = (name: string) => page.getByRole('link', { name }).click();
  async function signIn(account: string) {
    await follow('Sign in with your organisation');
    await page.fill('#username', account);
    await page.fill('#password', PASSWORD);
    await page.click('#kc-login');
    await page.waitForURL(`${portal.url}/`);
    return page.textContent('main');
  }

  await page.goto(portal.url);
  expect(await signIn('canteen')).toContain('canteen@bank.example has no access');
  await page.getByRole('button', { name: 'Sign out' }).click();
  await follow('Use another account');
  await page.waitForSelector('#password');
  await page.goto(portal.url);
  await follow('Sign out at your organisation too');
  await page.click('#kc-logout');
  await page.waitForURL(`${portal.url}/`);
  expect(await signIn('audit')).toContain('Own funds (corep_of), version 1');
});

it("takes Keycloak's access token for the API, and not its ID token", async () => {
  const client = { client_id: CLIENT.id, client_secret: CLIENT.secret, scope: 'openid' };
  const form = new URLSearchParams({ ...client, grant_type: 'password', username: 'audit', password: PASSWORD });
  const endpoint = `${keycloak.issuer}/protocol/openid-connect/token`;
  const curl = ['-sS', '--noproxy', '*', '--cacert', keycloak.certificate, '-d', String(form), endpoint];
  const tokens = JSON.parse(String(execFileSync('curl', curl)));
  const status = async (token: string) =>
    (await fetch(`${portal.url}/api/v1/register`, { headers: { authorization: `Bearer ${token}` } })).status;
  expect([await status(tokens.access_token), await status(tokens.id_token)]).toEqual([200, 401]);
});
