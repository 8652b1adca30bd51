import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject, randomUUID, sign } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { EvidenceError, messageOf, systemCodeOf } from '../base/errors.js';
import type { Signer } from '../base/storage-ports.js';
import { isP256, publicKeyBytes } from '../bundle/node-runtime.js';
import { publicKeyPem } from '../bundle/pem.js';

const MAKE_ONE = 'Make one with: openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out KEY.pem';

async function readPrivateKey(path: string): Promise<KeyObject> {
  try {
    const pem = await readFile(path, 'utf8');
    // OpenSSL would ask for the passphrase on the terminal and hold up a pipeline.
    if (pem.includes('ENCRYPTED')) throw new Error('it has a passphrase');
    if (!pem.includes('PRIVATE KEY-----')) throw new Error('it holds no PEM private key');
    const key = createPrivateKey(pem);
    if (!isP256(key)) throw new Error('it is not ECDSA P-256');
    return key;
  } catch (cause) {
    throw new EvidenceError('KEY_INVALID', `${path} cannot sign: ${messageOf(cause)}. ${MAKE_ONE}`, { cause });
  }
}

/** Reads the key on first use. Call `publicKey()` to find a bad one early. */
export function keyFileSigner(path: string): Signer {
  let loaded: Promise<KeyObject> | undefined;
  const key = () => (loaded ??= readPrivateKey(path));
  return {
    publicKey: async () => publicKeyBytes(createPublicKey(await key())),
    sign: async (message) => sign('sha256', message, await key()),
  };
}

/** Of several first runs at once, one wins, and none sees half a file. */
async function createOnce(path: string, content: string | Buffer, mode: number): Promise<boolean> {
  const unfinished = `${path}.${randomUUID()}`;
  try {
    await writeFile(unfinished, content, { mode, flag: 'wx', flush: true });
    await link(unfinished, path);
    return true;
  } catch (error) {
    if (systemCodeOf(error) === 'EEXIST') return false;
    throw error;
  } finally {
    await rm(unfinished, { force: true });
  }
}

/** The signing key in a folder and its public half, made if they are not there. */
export async function ensureKeyFile(folder: string): Promise<{ path: string; publicPath: string; created: boolean }> {
  const path = resolve(folder, 'signing-key.pem');
  const publicPath = resolve(folder, 'signing-key.pub.pem');
  try {
    let created = false;
    if (!existsSync(path)) {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
      created = await createOnce(path, privateKey.export({ type: 'pkcs8', format: 'pem' }), 0o600);
    }
    const pem = publicKeyPem(await keyFileSigner(path).publicKey());
    if (!existsSync(publicPath)) await createOnce(publicPath, pem, 0o644);
    // The public key of a lost private key still verifies its bundles, so it is added to, never replaced.
    if (!(await readFile(publicPath, 'utf8')).includes(pem)) await writeFile(publicPath, `\n${pem}`, { flag: 'a' });
    return { path, publicPath, created };
  } catch (cause) {
    if (cause instanceof EvidenceError) throw cause;
    const message = `No signing key could be kept in ${folder} (${messageOf(cause)}). Give one with --signing-key.`;
    throw new EvidenceError('SIGNING_UNAVAILABLE', message, { cause });
  }
}
