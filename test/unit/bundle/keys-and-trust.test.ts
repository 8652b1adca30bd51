import { generateKeyPairSync } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { ensureKeyFile, keyFileSigner } from '../../../src/adapters/key-file.js';
import { kmsSigner } from '../../../src/adapters/kms-signer.js';
import { sha256 } from '../../../src/base/hash.js';
import { readTrust } from '../../../src/bundle/trust.js';
import { onLoopback } from '../../support/on-loopback.js';
import { scratch } from '../../support/scratch.js';
import { KEY, newKey } from '../../support/sealing.js';

const fileOf = (content: string | Buffer) => join(scratch({ file: content }), 'file');
const p384 = generateKeyPairSync('ec', { namedCurve: 'P-384' });

describe('trust', () => {
  it('takes keys and fingerprints, alone or mixed in a file as Windows saves it', async () => {
    const [retired, third, fourth] = [newKey(), sha256('third'), sha256('fourth')];
    const text = `\ufeff# current\n${readFileSync(KEY.publicPath)}${readFileSync(retired.publicPath)}${third} # 2024\n`;
    const list = fileOf(Buffer.from(text.replaceAll('\n', '\r\n'), 'utf16le'));
    const typed = `SHA256:${fourth.toUpperCase().match(/../g)?.join(':')}`;
    const { fingerprints } = await readTrust({ keys: [list, typed, KEY.publicPath] });
    expect(fingerprints).toEqual([KEY.fingerprint, retired.fingerprint, third, fourth]);
  });

  it.each([
    ['as sha256sum prints it', `${KEY.fingerprint}  -\n`],
    ['as a letter prints it', KEY.fingerprint.replace(/.{4}/g, '$& ').replace(/.{40}/, '$&\n')],
  ])('takes a fingerprint %s, typed or in a file', async (_, text) => {
    for (const key of [text, fileOf(text)])
      expect((await readTrust({ keys: [key] })).fingerprints).toEqual([KEY.fingerprint]);
  });

  it.each(['', 'a'.repeat(63)])('refuses the typed key "%s"', async (key) => {
    await expect(readTrust({ keys: [key] })).rejects.toThrow(/neither a file nor a fingerprint/);
  });

  it.each([
    ['', /holds none/],
    ['abc123', /no PEM public key/],
    [readFileSync(KEY.path, 'utf8'), /private key; give the public one/],
    [p384.publicKey.export({ type: 'spki', format: 'pem' }), /not ECDSA P-256/],
  ])('refuses unusable file %#', async (content, reason) => {
    await expect(readTrust({ keys: [fileOf(content)] })).rejects.toThrow(reason);
  });

  it('refuses a key given as a timestamp root', async () => {
    await expect(readTrust({ timestampRoots: [KEY.publicPath] })).rejects.toMatchObject({ code: 'KEY_INVALID' });
  });
});

describe('a key file', () => {
  it('is made once, for its owner only, however many ask at once', async () => {
    const folder = join(scratch(), 'config');
    const results = await Promise.all(Array.from({ length: 5 }, () => ensureKeyFile(folder)));
    const { path, publicPath } = results[0];
    expect(results.filter(({ created }) => created)).toHaveLength(1);
    expect([statSync(path).mode & 0o777, readdirSync(folder).length]).toEqual([0o600, 2]);
    expect((await readTrust({ keys: [publicPath] })).fingerprints).toEqual([
      sha256(await keyFileSigner(path).publicKey()),
    ]);
  });

  it('keeps the public half of a key that was lost', async () => {
    const folder = scratch();
    rmSync((await ensureKeyFile(folder)).path);
    expect((await readTrust({ keys: [(await ensureKeyFile(folder)).publicPath] })).fingerprints).toHaveLength(2);
  });

  it.each([
    [readFileSync(KEY.publicPath), /no PEM private key/],
    [p384.privateKey.export({ type: 'pkcs8', format: 'pem' }), /not ECDSA P-256/],
    [p384.privateKey.export({ type: 'pkcs8', format: 'pem', cipher: 'aes-256-cbc', passphrase: 'x' }), /passphrase/],
  ])('is refused with the reason, case %#', async (content, reason) => {
    await expect(keyFileSigner(fileOf(content)).publicKey()).rejects.toThrow(reason);
  });
});

describe('a KMS key, on a stand-in', () => {
  const ARN = 'arn:aws:kms:eu-central-1:000000000000:key/1';

  async function standIn(changes: object = {}, status = 200) {
    const calls: unknown[] = [];
    const PublicKey = Buffer.from(await KEY.signer.publicKey()).toString('base64');
    const reply = {
      KeyId: ARN,
      PublicKey,
      KeySpec: 'ECC_NIST_P256',
      KeyUsage: 'SIGN_VERIFY',
      Signature: 'AQI=',
      ...changes,
    };
    const endpoint = await onLoopback(async (request, response) => {
      calls.push(await json(request));
      response.writeHead(status).end(JSON.stringify(reply));
    });
    return { calls, signer: kmsSigner('alias/evidence', { endpoint, maxAttempts: 1 }) };
  }

  it('signs the digest with the key that the alias named at first', async () => {
    const { calls, signer } = await standIn();
    expect(sha256(await signer.publicKey())).toBe(KEY.fingerprint);
    expect([...(await signer.sign(Buffer.alloc(5000)))]).toEqual([1, 2]);
    const Message = Buffer.from(sha256(Buffer.alloc(5000)), 'hex').toString('base64');
    expect(calls).toEqual([
      { KeyId: 'alias/evidence' },
      { KeyId: ARN, Message, MessageType: 'DIGEST', SigningAlgorithm: 'ECDSA_SHA_256' },
    ]);
  });

  it.each([
    [{ KeySpec: 'RSA_2048' }, 200, 'KEY_INVALID'],
    [{ __type: 'NotFoundException' }, 400, 'KEY_INVALID'],
    [{ __type: 'KMSInternalException' }, 500, 'SIGNING_UNAVAILABLE'],
  ])('turns %j with status %i into %s', async (changes, status, code) => {
    await expect((await standIn(changes, status)).signer.publicKey()).rejects.toMatchObject({ code });
  });
});
