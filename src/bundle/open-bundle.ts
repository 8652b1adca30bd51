import { createHash } from 'node:crypto';
import { allBytes } from '../base/chunks.js';
import { EvidenceError } from '../base/errors.js';
import { saveFile } from '../base/save-file.js';
import type { ByteRanges } from '../base/storage-ports.js';
import { type BagInfo, type BundleInfo, isBundle } from '../format/bundle-info.js';
import { locateBag } from './bag.js';
import { UNLISTED } from './layout.js';
import { requireWithin } from './limits.js';
import { nodeRuntime } from './node-runtime.js';
import { isAlteration } from './problems.js';
import { readSeal, readSmallFile } from './seal-rules.js';
import { readZip } from './zip-entries.js';

/** A bundle whose seal fits the key inside it. Only `verifyBundle` says whose key that is. It holds nothing open. */
export interface OpenBundle<Info extends BagInfo = BundleInfo> {
  id: string;
  info: Info;
  location: string;
  /** Every path that the manifests list, sorted within payload and tag files. */
  members: readonly string[];
  /** The tag manifest and the files of the seal, which no manifest lists. */
  sealFiles(): Promise<Map<string, Uint8Array>>;
  /** At most one range request. Throws BUNDLE_ALTERED unless the bytes are the sealed ones. */
  read(member: string): Promise<Buffer>;
  /** The same for a member of any size. The file appears only if it passed. */
  copy(member: string, path: string): Promise<void>;
}

/** Opens a bundle, a checkpoint or an extract. */
export async function openBag(ranges: ByteRanges): Promise<OpenBundle<BagInfo>> {
  const { location } = ranges;
  const altered = (reason: string, cause?: unknown) =>
    new EvidenceError('BUNDLE_ALTERED', `${location} is altered. ${reason} Run verify to see all the damage.`, {
      cause,
    });
  const bag = locateBag(location, await readZip(ranges, nodeRuntime));
  const { id, info, tags, payload, problems } = await readSeal(bag, nodeRuntime);
  // An added file is never read, so it cannot change an answer.
  const faults = [...bag.problems.filter(({ code }) => code !== 'FILE_ADDED'), ...problems];
  if (faults.length > 0 || !id || !info || !tags || !payload) throw altered(faults[0]?.message ?? '');
  const digests = new Map([...payload, ...tags]);

  function entryOf(member: string) {
    if (!digests.has(member)) throw new EvidenceError('BUNDLE_UNREADABLE', `${location} has no member ${member}.`);
    const entry = bag.files.get(member)?.[0];
    if (!entry) throw altered(`${member} is missing.`);
    return entry;
  }

  async function* checked(member: string): AsyncIterable<Uint8Array> {
    const entry = entryOf(member);
    const hash = createHash('sha256');
    try {
      for await (const chunk of entry.chunks()) {
        hash.update(chunk);
        yield chunk;
      }
    } catch (error) {
      throw isAlteration(error) ? altered(`${member} was changed. ${error.message}`, error) : error;
    }
    if (hash.digest('hex') !== digests.get(member)) throw altered(`${member} was changed.`);
  }

  return {
    id,
    info,
    location,
    members: [...digests.keys()],
    async sealFiles() {
      const files = new Map<string, Uint8Array>();
      for (const path of UNLISTED) {
        const bytes = await readSmallFile(bag, path, []);
        if (bytes) files.set(path, bytes);
      }
      return files;
    },
    async read(member) {
      requireWithin('readBytes', entryOf(member).size, `${member} in ${location}`);
      return Buffer.from((await allBytes(checked(member))).buffer);
    },
    copy: (member, path) => saveFile(path, checked(member)),
  };
}

export async function openBundle(ranges: ByteRanges): Promise<OpenBundle> {
  const { info, ...bag } = await openBag(ranges);
  if (isBundle(info)) return { ...bag, info };
  if (info.kind === 'extract') {
    const advice = `Open its START-HERE.html, or ask the bundle that it was cut from, ${info.original.id}.`;
    throw new EvidenceError('BUNDLE_UNREADABLE', `${ranges.location} is an extract, not a whole bundle. ${advice}`);
  }
  throw new EvidenceError('BUNDLE_UNREADABLE', `${ranges.location} is a checkpoint, not a bundle. Give it to audit.`);
}
