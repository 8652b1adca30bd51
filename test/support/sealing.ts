import { generateKeyPairSync } from 'node:crypto';
import { join } from 'node:path';
import { folderStore } from '../../src/adapters/folder-store.js';
import { keyFileSigner } from '../../src/adapters/key-file.js';
import type { CommitPorts } from '../../src/archive/append.js';
import { type BundleDraft, commitBundle } from '../../src/archive/commit.js';
import { sha256 } from '../../src/base/hash.js';
import type { ByteRanges } from '../../src/base/storage-ports.js';
import type { Trust } from '../../src/bundle/bag-ports.js';
import { scratch } from './scratch.js';

export const SERIES = { entity: 'DUMMYLEI123456789012.CON', module: 'corep_of', referenceDate: '2026-03-31' };
export const FOLDER = 'DUMMYLEI123456789012.CON/corep_of/2026-03-31/';
export const NOW = new Date('2026-05-11T10:00:00Z');

export function newKey() {
  const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const folder = scratch({
    'key.pem': privateKey.export({ type: 'pkcs8', format: 'pem' }),
    'public.pem': publicKey.export({ type: 'spki', format: 'pem' }),
  });
  const fingerprint = sha256(publicKey.export({ type: 'spki', format: 'der' }));
  const trust: Trust = { fingerprints: [fingerprint], timestampRoots: [] };
  const [path, publicPath] = [join(folder, 'key.pem'), join(folder, 'public.pem')];
  return { path, publicPath, fingerprint, trust, signer: keyFileSigner(path) };
}

export const KEY = newKey();

type Files = Record<string, string | Buffer>;

/** A draft whose filing and request digest follow from its id, unless they are given. */
export function draftOf(id: string, options: Partial<BundleDraft> & { filing?: string | Buffer; files?: Files } = {}) {
  const { filing = `<xbrl>${id}</xbrl>`, files = { 'data/index.json': '{"facts":1}\n' }, ...rest } = options;
  const members = { 'data/filing/filing.xbrl': filing, ...files };
  const folder = scratch(Object.fromEntries(Object.values(members).map((content, i) => [String(i), content])));
  return {
    series: SERIES,
    submissionId: id,
    requestDigest: sha256(id),
    filingSha256: sha256(filing),
    submittedAt: '2026-05-11T09:30:00Z',
    submittedAtAssumed: false,
    status: 'complete',
    payload: Object.keys(members).map((path, i) => ({ path, file: join(folder, String(i)) })),
    report: (info) => `<h1>Version ${info.version}, ${info.kind}</h1>`,
    ...rest,
  } satisfies BundleDraft;
}

export function portsOf(changes: Partial<CommitPorts> = {}): CommitPorts {
  const store = changes.store ?? folderStore(scratch());
  return { store, signer: KEY.signer, workspace: scratch(), now: () => NOW, pause: async () => {}, ...changes };
}

/** The path of a new bundle in an archive of its own. */
export async function sealed(draft: BundleDraft = draftOf('first'), ports: Partial<CommitPorts> = {}): Promise<string> {
  return (await commitBundle(draft, portsOf(ports))).entry.location;
}

/** Bytes in memory, with the length of each request made of them. */
export function memoryRanges(bytes: Buffer): ByteRanges & { requests: number[] } {
  const requests: number[] = [];
  return {
    location: 'bundle.zip',
    requests,
    async tail(length) {
      requests.push(Math.min(length, bytes.length));
      return { size: bytes.length, bytes: bytes.subarray(Math.max(bytes.length - length, 0)) };
    },
    async *stream(start, end) {
      requests.push(end - start);
      for (let at = start; at < end; at += 50_000) yield bytes.subarray(at, Math.min(at + 50_000, end));
    },
  };
}

export const codesOf = (result: { problems: { code: string; subject: string }[] }) =>
  result.problems.map(({ code, subject }) => `${code} ${subject}`).sort();
