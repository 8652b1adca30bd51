import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { folderStore } from '../../../src/adapters/folder-store.js';
import type { Buckets, ObjectAddress, ObjectVersion } from '../../../src/base/cloud-ports.js';
import { EvidenceError } from '../../../src/base/errors.js';
import { collectRequests } from '../../../src/cloud/collect-request.js';
import { packageStagedSets } from '../../../src/cloud/package-staged.js';
import { scratch } from '../../support/scratch.js';
import { KEY, NOW } from '../../support/sealing.js';

export const XBRL = await readFile(join(import.meta.dirname, 'filing.xbrl'), 'utf8');

/** A stand-in for versioned buckets. Each write is a second after the last, unless `clock.step` says otherwise. */
export function memoryBuckets() {
  const stored: (ObjectVersion & { bytes: Buffer })[] = [];
  const [clock, down] = [{ time: NOW.getTime(), step: 1000 }, new Set<string>()];
  const historyOf = ({ bucket, key }: ObjectAddress) => stored.filter((o) => o.bucket === bucket && o.key === key);
  function reach(bucket: string): void {
    if (down.has(bucket)) throw new EvidenceError('STORAGE_UNAVAILABLE', `s3://${bucket} could not be reached.`);
  }
  /** Without content it is a delete marker. */
  function put(bucket: string, key: string, content?: Buffer | string | object) {
    const text = typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content ?? '');
    for (const earlier of historyOf({ bucket, key })) earlier.latest = false;
    clock.time += clock.step;
    const [bytes, versionId] = [Buffer.from(text), `v+${stored.length}`];
    const state = { size: bytes.length, modified: clock.time, latest: true, deleteMarker: content === undefined };
    stored.unshift({ bucket, key, versionId, bytes, ...state });
    return stored[0];
  }
  const buckets: Buckets = {
    async *versions(bucket, prefix) {
      reach(bucket);
      yield* stored.filter((object) => object.bucket === bucket && object.key.startsWith(prefix));
    },
    async read(object) {
      reach(object.bucket);
      const found = historyOf(object).find(({ versionId }) => versionId === (object.versionId ?? versionId));
      if (!found) throw new EvidenceError('STORAGE_UNAVAILABLE', `${object.key} could not be read.`);
      return found.bytes;
    },
    download: async (object, path) => writeFile(path, await buckets.read(object)),
    upload: async ({ bucket, key }, path) => void put(bucket, key, await readFile(path)),
    create: async (object, bytes) => (historyOf(object).length > 0 ? undefined : put(object.bucket, object.key, bytes)),
  };
  const keys = (bucket: string) =>
    stored
      .filter((object) => object.bucket === bucket)
      .map(({ key }) => key)
      .reverse();
  return { buckets, put, keys, stored, clock, down };
}

/** Both functions' logic over stand-in buckets and a real archive in a folder. */
export function fakeCloud(changes: { collector?: object; sealing?: object } = {}) {
  const memory = memoryBuckets();
  const [counts, events, bus] = [[] as object[], [] as object[], { down: false }];
  const log = (_event: string, _fields: object, count?: object) => void (count && counts.push(count));
  const intake = { inbox: 'inbox', staging: 'staging', buckets: memory.buckets, log };
  const [archive, now] = [folderStore(scratch()), () => NOW];
  const sealing = { store: archive, signer: KEY.signer, now, ...changes.sealing };
  async function publish(type: string, detail: object): Promise<void> {
    if (bus.down) throw new Error('The bus is down.');
    events.push({ type, detail });
  }
  const collector = {
    ...intake,
    allowedBuckets: ['shared'],
    sourceAttempts: 3,
    archive,
    settings: async () => ({}),
    now,
  };
  const collect = collectRequests({ ...collector, ...changes.collector });
  const pack = packageStagedSets({ ...intake, sealing, publish });
  function upload(values: object = {}, folder = 'q1', filing = XBRL) {
    memory.put('inbox', `${folder}/filing.xbrl`, filing);
    return memory.put('inbox', `${folder}/submission.json`, { submission_id: 'one', filing: 'filing.xbrl', ...values });
  }
  const seal = async (request: ObjectAddress) => collect.queued(request, 1).then(() => pack.direct(request));
  return { ...memory, ...intake, counts, events, bus, archive, sealing, publish, collect, pack, upload, seal };
}
