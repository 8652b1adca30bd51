import { writeFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { timestampAuthority } from '../../src/adapters/timestamp-authority.js';
import { auditArchive } from '../../src/archive/audit.js';
import { commitBundle } from '../../src/archive/commit.js';
import { readTrust } from '../../src/bundle/trust.js';
import { verifyBundle } from '../../src/bundle/verify-bundle.js';
import { cli, ROOT } from '../support/cli.js';
import { onLoopback } from '../support/on-loopback.js';
import { opensslAuthority } from '../support/openssl-authority.js';
import { entriesOf, rawZip, unpacked } from '../support/rezip.js';
import { scratch } from '../support/scratch.js';
import { codesOf, draftOf, FOLDER, KEY, memoryRanges, portsOf, sealed } from '../support/sealing.js';

const tsa = opensslAuthority();
tsa.issue('root', { use: 'ca' });
tsa.issue('middle', { by: 'root', use: 'ca' });
tsa.issue('rsa', { by: 'root', use: 'stamps', rsa: true });
tsa.issue('ec', { by: 'middle', use: 'stamps' });
tsa.issue('expired', { by: 'root', use: 'stamps', days: -1 });
tsa.issue('web', { by: 'root', use: 'web' });
tsa.issue('under-web', { by: 'web', use: 'stamps' });
tsa.issue('stranger', { use: 'ca' });
tsa.issue('under-stranger', { by: 'stranger', use: 'stamps' });
tsa.issue('partner', { by: 'stranger', use: 'ca' });
tsa.issue('cross', { by: 'partner', use: 'ca', as: 'stranger' });

type Answer = (query: Buffer) => Buffer;
const serving =
  (answer: Answer): RequestListener =>
  async (request, response) =>
    response.end(answer(await buffer(request)));
const authority = async (answer: Answer) => timestampAuthority({ url: await onLoopback(serving(answer)) });
const stamped = async (answer: Answer = (query) => tsa.reply(query, 'rsa')) =>
  unpacked(await sealed(draftOf('a'), { timestamper: await authority(answer) }));
const trusting = (...roots: string[]) => readTrust({ keys: [KEY.publicPath], timestampRoots: roots.map(tsa.pem) });
const verify = async (files: Record<string, Buffer | undefined>, roots = ['root']) =>
  verifyBundle(memoryRanges(rawZip(entriesOf(files))), await trusting(...roots));
const TOKEN = 'seal/timestamp.tsr';

describe('a timestamp from openssl ts', () => {
  it.each([
    ['rsa', {}],
    ['rsa', { digest: 'sha512', naming: 'sha512' }],
    ['ec', { carried: ['middle', 'root'], naming: 'sha1' }],
  ])('is valid when signed by %s with %j, to openssl too', async (signer, options) => {
    const files = await stamped((query) => tsa.reply(query, signer, options));
    const result = await verify(files, ['stranger', 'root']);
    expect(result).toMatchObject({ problems: [], timestamp: { status: 'valid', authority: signer } });
    writeFileSync(join(tsa.folder, 'token'), files[TOKEN]);
    writeFileSync(join(tsa.folder, 'data'), files['seal/signature.der']);
    expect(String(tsa.openssl('ts -verify -data data -in token -CAfile root.pem'))).toContain('Verification: OK');
  });

  it('is unconfirmed without a trusted root, even if it carries one', async () => {
    const files = await stamped((query) => tsa.reply(query, 'rsa', { carried: ['root'] }));
    expect(await verify(files, [])).toMatchObject({ problems: [], timestamp: { status: 'unconfirmed' } });
  });

  it('stays valid after every certificate has expired', async () => {
    const files = await stamped();
    vi.setSystemTime(Date.now() + 10 * 365 * 86_400_000);
    onTestFinished(() => void vi.useRealTimers());
    expect((await verify(files)).timestamp.status).toBe('valid');
  });

  it.each([
    ['another root', 'under-stranger', ['stranger', 'middle', 'root']],
    ['a certificate that had expired', 'expired', []],
    ['an issuer that is no CA', 'under-web', ['web']],
    ['two CAs that issue each other', 'under-stranger', ['cross', 'partner']],
  ])('is invalid under %s, and leaves the files intact', async (_, signer, carried) => {
    const result = await verify(await stamped((query) => tsa.reply(query, signer, { carried })));
    expect([result.intact, result.timestamp.status, codesOf(result)]).toEqual([
      true,
      'invalid',
      [`TIMESTAMP_UNTRUSTED ${TOKEN}`],
    ]);
  });

  it('is missed when removed and refused when swapped', async () => {
    const [files, other] = [await stamped(), await stamped()];
    expect(codesOf(await verify({ ...files, [TOKEN]: undefined }))).toEqual([`FILE_MISSING ${TOKEN}`]);
    expect(codesOf(await verify({ ...files, [TOKEN]: other[TOKEN] }, []))).toEqual([`TIMESTAMP_INVALID ${TOKEN}`]);
  });

  it.each([
    ['web', '-cades', /not for timestamps/],
    ['rsa', '-nosmimecap', /not the one that it names/],
  ])('is refused when its content is signed again by %s with %s', async (signer, flag, reason) => {
    const files = await stamped();
    writeFileSync(join(tsa.folder, 'reply'), files[TOKEN]);
    const content = tsa.openssl('cms -verify -noverify -inform DER', tsa.openssl('ts -reply -in reply -token_out'));
    const signing = `-signer ${signer}.pem -inkey ${signer}.key -econtent_type 1.2.840.113549.1.9.16.1.4 ${flag}`;
    tsa.openssl(`cms -sign -binary -nodetach -outform DER -out forged ${signing}`, content);
    const { problems } = await verify({ ...files, [TOKEN]: tsa.openssl('ts -reply -in forged -token_in') });
    expect(problems.map((problem) => problem.message)).toEqual([expect.stringMatching(reason)]);
  });

  it('never gives another valid time or authority when one of its bytes is changed', async () => {
    const files = await stamped();
    const [genuine, trust] = [(await verify(files)).timestamp, await trusting('root')];
    let unnoticed = 0;
    for (let at = 0; at < files[TOKEN].length; at++) {
      const token = Buffer.from(files[TOKEN]);
      token[at] ^= 1;
      const { timestamp } = await verifyBundle(memoryRanges(rawZip(entriesOf({ ...files, [TOKEN]: token }))), trust);
      if (timestamp.status === 'invalid') continue;
      expect(timestamp).toEqual(genuine);
      unnoticed++;
    }
    // The authority does not sign the wrapping of its token, such as version numbers.
    expect(unnoticed).toBeLessThan(files[TOKEN].length / 10);
  });

  it('shows the audit a bundle that was sealed with the clock set back', async () => {
    const ports = portsOf({ timestamper: await authority((query) => tsa.reply(query, 'rsa')), now: () => new Date() });
    await commitBundle(draftOf('a'), ports);
    await commitBundle(draftOf('b'), { ...ports, now: () => new Date(Date.now() - 86_400_000) });
    const audit = await auditArchive(ports.store, { trust: await trusting('root'), now: ports.now });
    expect([codesOf(audit), audit.timestamps.valid]).toEqual([[`VERSION_BACKDATED ${FOLDER}v000002.zip`], 2]);
  });
});

describe('an authority', () => {
  const query = (hash: string) => tsa.openssl(`ts -query -${hash} -cert`, Buffer.from('other'));

  it.each<[string, RequestListener, RegExp]>([
    ['hangs', () => {}, /no answer within 3 s/],
    ['redirects', (_, response) => response.writeHead(307, { location: '/other' }).end(), /HTTP 307/],
    ['returns a page', (_, response) => response.end('<html>'), /gave no timestamp/],
    ['returns too much', (_, response) => response.end(Buffer.alloc(2 ** 21)), /EXCEEDED_MAX_SIZE/],
    ['refuses', serving(() => tsa.reply(query('sha512'), 'rsa')), /refusal/],
    ['replays an old reply', serving(() => tsa.reply(query('sha256'), 'rsa')), /another request/],
  ])('that %s stops the commit, and nothing is stored', async (_, listener, reason) => {
    const url = (await onLoopback(listener)).replace('//', '//user:secret@');
    const ports = portsOf({ timestamper: timestampAuthority({ url, timeoutSeconds: 3, retries: 0 }) });
    const error = await commitBundle(draftOf('a'), ports).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: 'TIMESTAMP_UNAVAILABLE', message: expect.stringMatching(reason) });
    expect(error.message).not.toContain('secret');
    expect(await ports.store.list('')).toEqual([]);
  });

  it('that fails once is asked again', async () => {
    let calls = 0;
    const files = await stamped((asked) => (calls++ === 0 ? Buffer.from('busy') : tsa.reply(asked, 'rsa')));
    expect((await verify(files)).timestamp.status).toBe('valid');
  });
});

it("gives the example bank's filing its three verdicts: intact, signed by a trusted key, and made by a time", async () => {
  const url = await onLoopback(serving((query) => tsa.reply(query, 'rsa')));
  const request = join(ROOT, 'examples/bank/recordings/2026q1/corep_lr/request.json');
  const sealing = ['--archive', scratch(), '--signing-key', KEY.path, '--timestamp-url', url];
  const { location } = (await cli(['package', request, ...sealing, '--json'])).json;
  const trust = ['--trust', KEY.publicPath, '--timestamp-roots', tsa.pem('root')];
  const { json } = await cli(['verify', location, ...trust, '--json']);
  expect(json).toMatchObject({ intact: true, signer: { status: 'trusted' }, timestamp: { status: 'valid' } });
  expect(Date.parse(json.timestamp.time)).toBeLessThanOrEqual(Date.now());
});
