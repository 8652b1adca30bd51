import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { EvidenceError } from '../base/errors.js';
import { sha256 } from '../base/hash.js';
import { toolVersion } from '../base/package-files.js';
import type { Store } from '../base/storage-ports.js';
import { instantOf } from '../base/time.js';
import { listed } from '../base/wording.js';
import { fileRanges } from '../bundle/file-ranges.js';
import { verifyBundle } from '../bundle/verify-bundle.js';
import { type BagContent, type Sealers, writeBag } from '../bundle/write-bag.js';
import { FORMAT_VERSION, type SealInfo } from '../format/bundle-info.js';
import type { Link } from './chain.js';
import { bagName, keyOf } from './keys.js';
import { Stall } from './stall.js';

export interface CommitPorts extends Sealers {
  store: Store;
  /** An existing folder with room for the ZIP. Nothing is left in it. */
  workspace: string;
  now: () => Date;
  /** Waits between attempts; a timer by default. */
  pause?: (milliseconds: number) => Promise<unknown>;
}

/** How one kind of bag joins its chain. */
export interface Appender<L extends Link> {
  /** The chain as it is now, oldest first. It may leave out versions that `existing` and `content` do not need. */
  list(): Promise<L[]>;
  /** The link that makes another write needless, given the ids that this call has sealed. */
  existing(chain: readonly L[], sealed: ReadonlySet<string>): L | undefined;
  content(chain: readonly L[], seal: SealInfo): Promise<NextBag>;
}

export interface NextBag extends Omit<BagContent, 'folder'> {
  /** A SHA-256 that some payload file must have. */
  mustHold?: string;
}

const MOST_FAILURES = 5;
const MOST_STALLS = 2;
// Each lost race means that another packager succeeded, so this bounds only how many may run at once.
const MOST_ATTEMPTS = 200;
const FIRST_PAUSE_MS = 100;

async function sealAfter(head: Link | undefined, ports: CommitPorts): Promise<SealInfo> {
  return {
    format: FORMAT_VERSION,
    version: (head?.info.version ?? 0) + 1,
    previous: head?.id ?? null,
    sealedAt: instantOf(ports.now()),
    keyFingerprint: sha256(await ports.signer.publicKey()),
    toolVersion: toolVersion(),
    timestampRequired: ports.timestamper !== undefined,
  };
}

/** What is stored can never be repaired, so the finished ZIP must first pass the whole of `verify`. */
async function writeChecked(file: string, next: NextBag, ports: CommitPorts): Promise<string> {
  const digests = await writeBag(file, { ...next, folder: bagName(next.info) }, ports);
  if (next.mustHold && ![...digests.values()].includes(next.mustHold)) {
    const message = 'The filing changed after it was read: no payload file has its SHA-256. Nothing was stored.';
    throw new EvidenceError('FILING_UNREADABLE', message);
  }
  const trust = { fingerprints: [next.info.keyFingerprint], timestampRoots: [] };
  const { problems, bundle_id } = await verifyBundle(fileRanges(file), trust);
  if (problems.length === 0 && bundle_id) return bundle_id;
  const has = (code: string) => problems.some((problem) => problem.code === code);
  const message = `The new bundle failed its own check and was not stored. ${listed(problems.map((each) => each.message))}`;
  if (has('SIGNATURE_INVALID')) throw new EvidenceError('SIGNING_UNAVAILABLE', message);
  throw new EvidenceError(has('TIMESTAMP_INVALID') ? 'TIMESTAMP_UNAVAILABLE' : 'INTERNAL', message);
}

/** Adds a bag to a chain with one create-only write. Whatever that write answers, only the next listing is believed. */
export async function append<L extends Link>(
  appender: Appender<L>,
  ports: CommitPorts,
): Promise<{ link: L; created: boolean }> {
  const { store, pause = sleep } = ports;
  const sealed = new Set<string>();
  const failures: unknown[] = [];
  let occupied = 0;
  for (let attempt = 0; ; attempt++) {
    const chain = await appender.list();
    const link = appender.existing(chain, sealed);
    if (link) return { link, created: sealed.has(link.id) };
    const stalls = failures.filter((failure) => failure instanceof Stall);
    if (failures.length >= MOST_FAILURES || stalls.length >= MOST_STALLS) throw failures.at(-1);
    if ((chain.at(-1)?.info.version ?? 0) < occupied) {
      const message = `${store.location} has something in the place of version ${occupied} but does not list it as a file.`;
      throw new EvidenceError('STORAGE_UNAVAILABLE', `${message} Look at it, then try again.`);
    }
    if (attempt >= MOST_ATTEMPTS)
      throw new EvidenceError('STORAGE_UNAVAILABLE', `${store.location} is too busy with this series. Try again.`);

    const next = await appender.content(chain, await sealAfter(chain.at(-1), ports));
    const file = join(ports.workspace, `${randomUUID()}.zip`);
    try {
      const id = await writeChecked(file, next, ports);
      const outcome = await store.create(keyOf(next.info), file).catch(async (error: unknown) => {
        if (!(error instanceof EvidenceError && error.code === 'STORAGE_UNAVAILABLE')) throw error;
        await pause(FIRST_PAUSE_MS * 2 ** failures.length * (1 + Math.random()));
        failures.push(error);
        return 'unclear';
      });
      // A write that failed or timed out may still have landed.
      if (outcome !== 'taken') sealed.add(id);
      if (outcome !== 'unclear') occupied = next.info.version;
    } finally {
      await rm(file, { force: true });
    }
  }
}
