import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, describe, expect, it } from 'vitest';
import { folderStore } from '../../src/adapters/folder-store.js';
import { listRegister } from '../../src/archive/register.js';
import { extractCells, verifyBundle } from '../../src/index.js';
import { cli } from '../support/cli.js';
import { leaksOfExtracts } from '../support/extract-leaks.js';
import { fromLaterRelease } from '../support/later-release.js';
import { opensslAuthority } from '../support/openssl-authority.js';
import { CET1, caseWith, packaged } from '../support/requests.js';
import { entriesOf, rawZip, unpacked } from '../support/rezip.js';
import { scratch } from '../support/scratch.js';
import { KEY } from '../support/sealing.js';
import { accessibilityFaults, chromium } from './servers/chromium.js';

const authority = opensslAuthority();
authority.issue('root', { use: 'ca' });
authority.issue('stamps', { by: 'root', use: 'stamps' });

/** A bundle with a timestamp, and an extract of it without one. */
async function extractOfStamped() {
  const whole = await unpacked((await packaged(caseWith('own-funds'), { signingKey: KEY.path })).location);
  const stamp = authority.reply(authority.openssl('ts -query -sha256 -cert', whole['seal/signature.der']), 'stamps');
  const folder = scratch({ 'bundle.zip': rawZip(entriesOf({ ...whole, 'seal/timestamp.tsr': stamp })) });
  return extractCells(join(folder, 'bundle.zip'), [CET1], { output: join(folder, 'e.zip'), signingKey: KEY.path });
}

const { path, bundle_id } = await extractOfStamped();
const files = await unpacked(path);

it("proves when the original was sealed, by the original's timestamp", async () => {
  const timestampOf = async (roots: string[]) =>
    (await verifyBundle(path, { timestampRoots: roots })).extract.original.timestamp.status;
  expect([await timestampOf([authority.pem('root')]), await timestampOf([])]).toEqual(['valid', 'unconfirmed']);
});

describe('the commands in its data/README.txt', () => {
  const commands = String(files['data/README.txt'])
    .match(/^ {4}.*$/gm)
    .join('\n');
  function passed(zip: string) {
    const cwd = scratch({ 'extract.zip': readFileSync(zip), 'bank.pem': readFileSync(KEY.publicPath) });
    return spawnSync('sh', ['-c', commands], { cwd, encoding: 'utf8' })
      .stdout.match(/^\d(?= OK$)/gm)
      .join('');
  }

  it('pass an extract with openssl, apart from the step for a timestamp', () => expect(passed(path)).toBe('123457'));

  it('fail where the carried seal was changed', async () => {
    const edits = { 'data/original/bag-info.txt': (text: string) => text.replace('Version: 1', 'Version: 2') };
    expect(passed(await fromLaterRelease(path, { edits }))).toBe('12345');
  });
});

describe('in a browser', async () => {
  const browser = await chromium();
  afterAll(() => browser.close());
  const start = pathToFileURL(join(scratch({ 'page.html': files['START-HERE.html'] }), 'page.html')).href;

  it('the verifier page accepts it, and calls it an extract', async () => {
    const page = await browser.newPage();
    await page.goto(pathToFileURL((await cli(['verifier', '--json'], { cwd: scratch() })).json.path).href);
    await page.fill('#key', KEY.fingerprint);
    await page.setInputFiles('#bundle', path);
    await page.waitForSelector('.headline.good');
    expect(await page.innerText('#result')).toMatch(new RegExp(`not a whole bundle.*Extract id.*${bundle_id}`, 's'));
  });

  it('its page reads with scripts off, fits a phone, and has no serious fault of accessibility', async () => {
    const plain = await browser.newPage({ javaScriptEnabled: false });
    await plain.goto(start);
    expect(await plain.innerText('#figure-1')).toMatch(/4,250,000,000.*Lineage.*Withheld/is);
    const page = await browser.newPage({ viewport: { width: 390, height: 800 } });
    await page.goto(start);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
    expect(await accessibilityFaults(page)).toEqual([]);
  });
});

it("the extracts of the example bank's first quarter show no unrelated cell and no source row", async () => {
  const { archive } = (await cli(['demo', join(scratch(), 'demo'), '--json'])).json;
  const sources = join(import.meta.dirname, '../../examples/bank/sources/2026q1');
  const rowsOf = (file: string) => readFileSync(join(sources, file), 'utf8').trim().split('\n').slice(1, 40);
  const secrets = [
    ...rowsOf('exposures.csv').flatMap((row) => row.split(',').slice(0, 2)),
    ...rowsOf('capital_instruments.csv').map((row) => row.split(',')[0]),
  ];
  const entries = await listRegister(folderStore(archive), { referenceDate: '2026-03-31' });
  const found = [];
  // The long mart's 400 facts share a few traces. A step that is prime to its six columns meets each of them.
  for (const { location } of entries.filter(({ current }) => current))
    found.push(await leaksOfExtracts(location, { step: 13, secrets }));
  const clean = (extracts: number) => ({ extracts, leaks: [] });
  expect(found).toEqual([clean(3), clean(3), clean(66)]);
});
