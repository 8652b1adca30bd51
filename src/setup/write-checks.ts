import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { PROBES, probeKey } from '../archive/keys.js';
import type { ByteRanges, KeyHistory, Store, StoredObject } from '../base/storage-ports.js';
import type { ArchiveProbe } from './archive-probe.js';
import { failed, notTested, type Outcome, type Outcomes, passed, unlessFailing } from './outcome.js';

interface WriteTrial {
  outcomes: Outcomes<'archive_write' | 'archive_read' | 'archive_conditional_write'>;
  /** The probe, if it was written and then listed. */
  object?: StoredObject;
  /** Where the probe is, if it is or may be still there. */
  leftBehind?: string;
}

// A ZIP without entries: it holds nothing, and yet has bytes to read by range.
const EMPTY_ZIP = Buffer.concat([Buffer.from('PK\x05\x06', 'latin1'), Buffer.alloc(18)]);
const TAIL_BYTES = 20;
const CONDITIONAL =
  'Use a store that honours If-None-Match on PutObject, and let every proxy before it pass that header on. Do not package until then.';

async function historyOf(store: Store, key: string): Promise<KeyHistory | undefined> {
  return (await store.list(PROBES)).find((history) => history.key === key);
}

async function readsBack(ranges: ByteRanges): Promise<boolean> {
  const { bytes } = await ranges.tail(TAIL_BYTES);
  const part = await buffer(ranges.stream(1, 4));
  return EMPTY_ZIP.subarray(-TAIL_BYTES).equals(bytes) && EMPTY_ZIP.subarray(1, 4).equals(part);
}

async function checkRead(store: Store, object: StoredObject): Promise<Outcome> {
  // S3 has one right for reading a named version and another for reading the latest.
  const same =
    (await readsBack(store.ranges(object))) && (await readsBack(store.ranges({ ...object, versionId: null })));
  return same
    ? passed('The probe was read back by byte range.')
    : failed('The probe came back changed.', 'Use a store, and proxies, that serve byte ranges unaltered.');
}

async function checkSecondWrite(store: Store, key: string, file: string): Promise<Outcome> {
  const answer = await store.create(key, file);
  if (answer === 'taken' && (await historyOf(store, key))?.objects.length === 1)
    return passed('A second write to the same key was refused.');
  return failed('A second write to the same key took effect, so one bundle could replace another.', CONDITIONAL);
}

export function untried(outcome: Outcome): WriteTrial {
  return { outcomes: { archive_write: outcome, archive_read: outcome, archive_conditional_write: outcome } };
}

function unwritten(failure: Outcome): WriteTrial {
  const { outcomes } = untried(notTested('There is no probe to test it on.', 'See to writing first.'));
  return { outcomes: { ...outcomes, archive_write: failure } };
}

async function writeTwice({ store, remedy }: ArchiveProbe, key: string, file: string): Promise<WriteTrial> {
  if ((await store.create(key, file)) === 'taken')
    return unwritten(failed('A write to a free key was refused as if the key were taken.', CONDITIONAL));
  const [object] = (await historyOf(store, key))?.objects ?? [];
  if (!object)
    return unwritten(failed('The probe was accepted but is not listed.', 'Use a store that lists a write at once.'));
  const outcomes = {
    archive_write: passed('An empty ZIP was written as a probe, and is listed.'),
    archive_read: await unlessFailing(
      () => checkRead(store, object),
      (error) => failed(error.message, remedy(error, 's3:GetObject and s3:GetObjectVersion')),
    ),
    archive_conditional_write: await unlessFailing(
      () => checkSecondWrite(store, key, file),
      ({ message }) => failed(`The second write was neither taken nor refused as a conflict: ${message}`, CONDITIONAL),
    ),
  };
  return { outcomes, object };
}

/** Does to a new key what packaging does, and then what a rival would do. An old probe would prove nothing of today. */
export async function tryWriting(archive: ArchiveProbe, workspace: string): Promise<WriteTrial> {
  const { store } = archive;
  const key = probeKey(randomUUID());
  const file = join(workspace, 'probe.zip');
  await writeFile(file, EMPTY_ZIP);
  const trial = await unlessFailing(
    () => writeTwice(archive, key, file),
    (error) => unwritten(failed(error.message, archive.remedy(error, 's3:PutObject'))),
  );
  // A write that failed may still have landed, so only a listing can say that it did not.
  const stays = archive.discard
    ? !(await archive.discard(key))
    : await unlessFailing(
        async () => (await historyOf(store, key)) !== undefined,
        () => true,
      );
  return { ...trial, leftBehind: stays ? `${store.location}/${key}` : undefined };
}
