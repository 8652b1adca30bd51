import { readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { s3Connector } from '../../src/adapters/s3-client.js';
import { s3Store } from '../../src/adapters/s3-store.js';
import { cli } from '../support/cli.js';
import { AUDIENCE, CLIENT_SECRET, startProvider } from '../support/identity-provider.js';
import { lockedBucket } from '../support/locked-bucket.js';
import { CELL, file, GRANTS, MARCH, markup, OPEN_CELL } from '../support/portal-archive.js';
import { entriesOf, rawZip, unpacked } from '../support/rezip.js';
import { scratch } from '../support/scratch.js';
import { serving } from '../support/serving.js';
import { ENTITY } from '../support/synthetic-filing.js';
import { accessibilityFaults, chromium } from './servers/chromium.js';
import { startMinio } from './servers/minio.js';
import { freePort } from './servers/processes.js';

// The example bank's archive and two bundles full of markup, in MinIO, behind the built `serve` and a real provider.
const demo = (await cli(['demo', scratch(), '--json'])).json;
const marked = [await file(demo.archive, {}), await file(demo.archive, { revised: true })];
const minio = await startMinio();
afterAll(() => minio.stop());
const { bucket } = await lockedBucket(minio.env);
const store = s3Store(`s3://${bucket}/evidence`, s3Connector({ endpoint: minio.url }));
for (const { location } of [...demo.bundles, ...marked]) await store.create(relative(demo.archive, location), location);

const port = await freePort();
const provider = await startProvider([`http://127.0.0.1:${port}`]);
afterAll(() => provider.stop());
const access = { issuer: provider.issuer, audience: AUDIENCE, client_id: 'confidential', grants: GRANTS };
const config = join(scratch({ 'settings.yaml': JSON.stringify({ archive: store.location, access }) }), 'settings.yaml');
const portal = await serving(['--config', config, '--port', String(port)], {
  ...minio.env,
  COREP_EVIDENCE_CLIENT_SECRET: CLIENT_SECRET,
});
afterAll(() => portal.stop());
const browser = await chromium();
afterAll(() => browser.close());

const OWN_FUNDS = `${ENTITY}/corep_of/2026-03-31`;
const CET1 = 'C 01.00 r0020 c0010';
const TIER_2 = 'C 01.00 r0750 c0010';
const TRACE = `/trace?bundle=${OWN_FUNDS}@3&cell=C+01.00+r0020+c0010`;

const follow = (page: Page, name: string) => page.getByRole('link', { name, exact: true }).first().click();
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

async function shown(page: Page, text: string): Promise<string> {
  await page.getByText(text).first().waitFor();
  return page.locator('main').innerText();
}

async function signedIn(account: string, path: string, options = {}): Promise<Page> {
  const context = await browser.newContext(options);
  onTestFinished(() => context.close());
  const page = await context.newPage();
  await page.goto(portal.url + path);
  await follow(page, 'Sign in with your organisation');
  await page.getByLabel('Account').fill(account);
  await press(page, 'Continue');
  await page.waitForURL(portal.url + path);
  return page;
}

async function downloaded(page: Page, act: () => Promise<void>): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  const path = join(scratch(), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

describe('an auditor with only a browser', () => {
  it("goes from sign-in to a cell's source, downloads the bundle, verifies it and sees one changed byte named", async () => {
    const page = await signedIn('audit', '/');
    expect(await shown(page, 'Reference date 2026-03-31')).not.toContain('2026-06-30');
    await follow(page, 'Own funds (corep_of), version 3');
    await page.getByLabel('Cell, name, key or value').fill('CET1 capital');
    await press(page, 'Search');
    await shown(page, 'found for “CET1 capital”');
    expect(await page.locator('.cells tbody th').first().innerText()).toBe(CET1);
    await follow(page, 'C 01.00 Capital Adequacy - Own funds definition');
    await page.getByRole('row', { name: 'COMMON EQUITY TIER 1' }).getByRole('link').click();
    const trace = await shown(page, 'Where the trace ends');
    for (const text of ['4,250,000,000', 'landing/capital_instruments.csv: amount']) expect(trace).toContain(text);

    await follow(page, 'Own funds (corep_of) 2026-03-31, version 3');
    const zip = await downloaded(page, () => follow(page, 'Download the bundle'));
    expect(readFileSync(zip).equals(readFileSync(demo.location))).toBe(true);

    await follow(page, 'Verify a bundle');
    await page.locator('#key').fill(readFileSync(demo.public_key, 'utf8'));
    await page.locator('#bundle').setInputFiles(zip);
    expect(await shown(page, 'Intact, and signed with the key you gave')).toContain(demo.verification.bundle_id);

    const files = await unpacked(zip);
    files['data/glossary.json'][40] ^= 1;
    writeFileSync(`${zip}.changed.zip`, rawZip(entriesOf(files)));
    await page.locator('#bundle').setInputFiles(`${zip}.changed.zip`);
    await shown(page, 'Altered: do not rely on this copy');
    expect(await page.locator('#problems strong').allInnerTexts()).toEqual(['data/glossary.json']);

    const record = { event: 'reply', path: '/download', subject: 'audit', bundles: [demo.verification.bundle_id] };
    expect(portal.log()).toContainEqual(expect.objectContaining(record));
  });

  it('follows a shared link through sign-in, drafts a reply, compares and asks for impact, with scripts off', async () => {
    const page = await signedIn('reporting', TRACE, { javaScriptEnabled: false });
    await page.getByLabel('Format of the draft').selectOption('Markdown');
    expect(readFileSync(await downloaded(page, () => press(page, 'Draft a reply')), 'utf8')).toContain(CET1);

    await follow(page, 'Own funds (corep_of) 2026-03-31, version 3');
    await press(page, `Add to reply: ${CET1}`);
    await page.getByLabel('Cell, name, key or value').fill('tier 2');
    await press(page, 'Search');
    await follow(page, TIER_2);
    await press(page, `Add to reply: ${TIER_2}`);
    await shown(page, '2 figures chosen');
    await page.goBack();
    await page.goBack();
    await shown(page, 'found for “tier 2”');
    await page.getByLabel('Format of the draft').selectOption('Markdown');
    const letter = readFileSync(await downloaded(page, () => press(page, 'Draft the reply')), 'utf8');
    for (const cell of [CET1, TIER_2]) expect(letter).toContain(cell);

    await follow(page, 'Compare');
    expect(await shown(page, 'What changed')).toContain('-60,000,000');
    expect(await downloaded(page, () => follow(page, 'Export to Excel'))).toMatch(/_v3_since_2026-03-31_v2\.xlsx$/);
    await page.getByLabel('Before').selectOption(`${OWN_FUNDS}@3`);
    await page.getByLabel('After').selectOption(`${ENTITY}/corep_of/2026-06-30@1`);
    await press(page, 'Compare');
    expect(await shown(page, 'Changes of logic')).toMatch(/\n-.*0\.50.*\n+\+.*0\.40/);

    await follow(page, 'Impact');
    await page.getByLabel('Table or file').fill('raw.capital_instruments');
    await page.getByLabel('From').fill('2026-06-01');
    await press(page, 'Find the cells');
    expect(await shown(page, 'in 2 of the 3 bundles searched')).toContain(CET1);

    await press(page, 'Sign out');
    await shown(page, 'Sign in with your organisation');
    expect((await page.goto(portal.url + TRACE)).status()).toBe(401);
  });

  it("is told of no other entity's bundle, and of an expired grant", async () => {
    expect(await shown(await signedIn('subsidiary', TRACE), 'No such bundle')).not.toContain('4,250');
    expect(await shown(await signedIn('former-audit', TRACE), 'No access')).toContain('or it has expired');
  });
});

describe('every page', () => {
  const PAGES: Record<string, string[]> = {
    '/': [],
    [`/bundle?bundle=${OWN_FUNDS}@1`]: [],
    [TRACE]: [],
    [`/diff?after=${ENTITY}/corep_of/2026-06-30`]: [],
    '/impact': [],
    '/impact?table=stg.loans': ['label'],
    [`/bundle?bundle=${MARCH}`]: ['label', 'reason', 'file'],
    [`/trace?bundle=${MARCH}&cell=${CELL}`]: ['label', 'sql'],
    [`/template?bundle=${OWN_FUNDS}&template=C+01.00`]: [],
    [`/template?bundle=${MARCH}&template=C+28.00`]: ['key'],
    [`/facts?bundle=${MARCH}&cell=${OPEN_CELL}`]: ['key', 'file'],
    [`/diff?after=${MARCH}`]: ['label', 'reason', 'key', 'sql'],
    [`/trace?bundle=${MARCH}&cell=${encodeURIComponent(markup('typed'))}`]: ['typed'],
    '/verify': [],
    '/callback': [],
  };

  it('fits a laptop and a phone, keeps to its policy, shows markup as text, and has no serious fault for axe', async () => {
    const page = await signedIn('reporting', TRACE);
    await press(page, `Add to reply: ${CET1}`);
    await shown(page, '1 figure chosen');
    const violations: string[] = [];
    page.on('console', (message) => /Content.Security.Policy/i.test(message.text()) && violations.push(message.text()));
    for (const [path, places] of Object.entries(PAGES)) {
      await page.goto(portal.url + path);
      expect(await page.locator('mark').count(), path).toBe(0);
      for (const place of places)
        expect(await page.locator('main').textContent(), path).toContain(markup(place).slice(1));
      for (const width of [1280, 375]) {
        await page.setViewportSize({ width, height: 800 });
        expect(await page.evaluate('document.documentElement.scrollWidth'), path).toBe(width);
        expect(await accessibilityFaults(page), path).toEqual([]);
      }
    }
    expect(violations).toEqual([]);
  });
});
