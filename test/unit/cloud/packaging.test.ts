import { describe, expect, it } from 'vitest';
import { EvidenceError } from '../../../src/base/errors.js';
import { dailyCheckpoint, requestsWithoutBundle } from '../../../src/cloud/daily-checkpoint.js';
import { findOutcome, outcomeIn, outcomeKey, urlOf } from '../../../src/cloud/inbox.js';
import { stagedAddress } from '../../../src/cloud/staging.js';
import { KEY, NOW } from '../../support/sealing.js';
import { fakeCloud, XBRL } from './fake-cloud.js';

const CORRECTED = XBRL.replace('4250', '4240');
const LATER = new Date(NOW.getTime() + 4 * 3_600_000);

describe('a request in the inbox', () => {
  it('gives one bundle and one receipt when its events come five times at once', async () => {
    const cloud = fakeCloud();
    const request = cloud.upload();
    await Promise.all([1, 2, 3, 4, 5].map(() => cloud.collect.queued(request, 1)));
    await Promise.all([1, 2, 3, 4, 5].map(() => cloud.pack.queued(stagedAddress('staging', request), 1)));
    expect(await cloud.archive.list('')).toHaveLength(1);
    expect(cloud.keys('inbox').slice(2)).toEqual(['q1/submission.json.v%2B1.receipt.json']);
    expect(await cloud.collect.direct(request)).toMatchObject({ outcome: 'sealed', bundle: { version: 1 } });
  });

  it('keeps its own filing and receipt when the next upload to its folder is handled first', async () => {
    const cloud = fakeCloud();
    const [first, second] = [cloud.upload(), cloud.upload({ submission_id: 'two' }, 'q1', CORRECTED)];
    expect(await cloud.seal(second)).toMatchObject({ bundle: { submission_id: 'two' } });
    // With the other's filing it would be a supplement.
    expect(await cloud.seal(first)).toMatchObject({ bundle: { submission_id: 'one', kind: 'resubmission' } });
  });

  it('is staged without the credentials that it held', async () => {
    const cloud = fakeCloud();
    await cloud.collect.queued(cloud.upload({ reason: 'See https://user:hunter2@wiki.example/q1' }), 1);
    const staged = cloud.stored
      .filter(({ bucket }) => bucket === 'staging')
      .map(({ bytes }) => bytes)
      .join();
    expect([staged.includes('wiki.example'), staged.includes('hunter2')]).toEqual([true, false]);
  });

  it('waits for a source that is down, and at the last attempt seals the gap and counts it', async () => {
    const cloud = fakeCloud();
    const request = cloud.upload({ mapping: 's3://shared/mapping.yaml' });
    cloud.down.add('shared');
    await expect(cloud.collect.queued(request, 2)).rejects.toMatchObject({ code: 'SOURCE_UNAVAILABLE' });
    expect([cloud.keys('staging'), cloud.counts]).toEqual([[], []]);
    await cloud.collect.queued(request, 3);
    expect(cloud.counts).toEqual([{ SourceGaps: 1 }]);
    expect((await cloud.pack.direct(request)).bundle.gaps.map(({ code }) => code)).toContain('SOURCE_UNAVAILABLE');
  });

  it('has a receipt that is still read with the keys of a later release, but not with fewer', async () => {
    const cloud = fakeCloud();
    const request = cloud.upload({});
    await cloud.collect.queued(request, 1);
    const receipt = await cloud.pack.direct(request);
    const later = { ...receipt, added: 1, bundle: { ...receipt.bundle, added: 1 } };
    expect(outcomeIn(later, 'r')).toEqual(later);
    expect(() => outcomeIn({ ...receipt, bundle: { ...receipt.bundle, gaps: undefined } }, 'r')).toThrow('gaps');
  });

  it('is neither rejected nor staged while its filing cannot be reached', async () => {
    const cloud = fakeCloud();
    const request = cloud.upload({ filing: 's3://shared/filing.xbrl' });
    cloud.down.add('shared');
    await expect(cloud.collect.queued(request, 9)).rejects.toMatchObject({ code: 'SOURCE_UNAVAILABLE' });
    expect(await findOutcome(request, cloud.buckets)).toBeUndefined();
  });

  it.each([
    [{ mappping: 'm.yaml' }, 'REQUEST_INVALID', 'unknown key "mappping"'],
    [{ filing: 'other.xbrl' }, 'FILING_UNREADABLE', 'other.xbrl does not exist'],
    [{ attachments: ['s3://archive/'] }, 'REQUEST_INVALID', 'objects in s3://inbox, s3://shared.'],
    [{ taxonomy: ['s3://staging/**'] }, 'REQUEST_INVALID', 'objects in s3://inbox, s3://shared.'],
  ])('is rejected once for %j, even if the own buckets were allowed by mistake', async (values, code, text) => {
    const collector = { allowedBuckets: ['shared', 'archive', 'staging'], archive: { location: 's3://archive' } };
    const cloud = fakeCloud({ collector });
    const request = cloud.upload(values);
    for (const attempt of [1, 2]) await cloud.collect.queued(request, attempt);
    expect(await findOutcome(request, cloud.buckets)).toMatchObject({ code, message: expect.stringContaining(text) });
    expect([cloud.counts, cloud.keys('staging')]).toEqual([[{ Rejections: 1 }], []]);
  });

  it('is rejected if its id was used for other files', async () => {
    const cloud = fakeCloud();
    await cloud.seal(cloud.upload());
    expect(await cloud.seal(cloud.upload({}, 'again', CORRECTED))).toMatchObject({ code: 'SUBMISSION_ID_REUSED' });
  });

  it('waits a bounded time for the submission that it supplements', async () => {
    const cloud = fakeCloud();
    const [early, never] = ['one', 'none'].map((id) => cloud.upload({ submission_id: 'more', supplements: id }, id));
    await expect(cloud.collect.queued(early, 4)).rejects.toThrow('has no such submission');
    expect(await cloud.collect.queued(never, 5)).toMatchObject({ outcome: 'rejected' });
    await cloud.seal(cloud.upload());
    expect(await cloud.seal(early)).toMatchObject({ bundle: { kind: 'supplement' } });
  });

  it("is not blamed for the operator's key", async () => {
    const sign = () => Promise.reject(new EvidenceError('KEY_INVALID', 'The key is wrong.'));
    const cloud = fakeCloud({ sealing: { signer: { ...KEY.signer, sign } } });
    const request = cloud.upload();
    await expect(cloud.seal(request)).rejects.toMatchObject({ code: 'KEY_INVALID' });
    expect(await findOutcome(request, cloud.buckets)).toBeUndefined();
  });

  it('is announced by the retry if the bus was down after the commit', async () => {
    const cloud = fakeCloud();
    const request = cloud.upload();
    cloud.bus.down = true;
    await expect(cloud.seal(request)).rejects.toThrow('The bus is down.');
    cloud.bus.down = false;
    await cloud.pack.direct(request);
    const receipt = `s3://inbox/${outcomeKey(request, 'sealed')}`;
    expect(cloud.events).toMatchObject([{ type: 'Bundle sealed', detail: { version: 1, receipt } }]);
  });

  it('is not signed if its staged bytes or names were changed', async () => {
    const cloud = fakeCloud();
    const request = cloud.upload();
    await cloud.collect.queued(request, 1);
    const { key } = stagedAddress('staging', request);
    const set = JSON.parse((await cloud.buckets.read({ bucket: 'staging', key })).toString());
    const withMembers = (members: object[]) =>
      cloud.pack.direct(cloud.put('staging', key, { ...set, members }) && request);
    await expect(withMembers([{ ...set.members[0], member: 'data/sources/../../../x' }])).rejects.toThrow('no source');
    await expect(withMembers(set.members.slice(0, 1))).rejects.toThrow('lacks data/filing/filing.xbrl');
    cloud.put('staging', key.replace('staged.json', set.members[1].sha256), CORRECTED);
    await expect(withMembers(set.members)).rejects.toThrow('holds other bytes for data/filing/filing.xbrl');
    expect(await cloud.archive.list('')).toEqual([]);
  });

  it('is not an attachment of that name, nor an object in another bucket', async () => {
    const cloud = fakeCloud();
    await cloud.collect.queued(cloud.put('inbox', 'q1/_files/attachments/1/submission.json', {}), 1);
    expect(cloud.stored).toHaveLength(1);
    await expect(cloud.collect.direct(cloud.put('shared', 'submission.json', {}))).rejects.toThrow('is no request');
  });
});

describe('the daily checkpoint', () => {
  it('names the requests that never became a bundle, but none that is new, withdrawn or corrected', async () => {
    const cloud = fakeCloud();
    const [stuck, rejected, overtaken] = ['stuck', 'rejected', 'sealed'].map((folder) =>
      cloud.upload({ bad: 1 }, folder),
    );
    for (const request of [rejected, cloud.upload({ bad: 1 }, 'sealed')]) await cloud.collect.queued(request, 1);
    await cloud.seal(cloud.upload({}, 'sealed'));
    cloud.put('inbox', cloud.upload({}, 'withdrawn').key);
    cloud.clock.time = LATER.getTime();
    cloud.upload({}, 'new');
    expect(await requestsWithoutBundle('inbox', LATER, cloud.buckets)).toEqual([
      { request: urlOf(overtaken), rejected: false },
      { request: urlOf(rejected), rejected: true },
      { request: urlOf(stuck), rejected: false },
    ]);
  });

  it('writes and announces a checkpoint even if the inbox cannot be listed, and then fails', async () => {
    const cloud = fakeCloud();
    await cloud.seal(cloud.upload());
    cloud.down.add('inbox');
    await expect(dailyCheckpoint(cloud)).rejects.toMatchObject({ code: 'STORAGE_UNAVAILABLE' });
    expect(cloud.events.at(-1)).toMatchObject({ type: 'Checkpoint written', detail: { version: 1 } });
    expect(cloud.counts).toEqual([{ CheckpointRuns: 1, CheckpointProblems: 0 }]);
  });

  it('raises no alarm for a new deployment, whose archive is empty', async () => {
    expect(await dailyCheckpoint(fakeCloud())).toMatchObject({ checkpoints: [], problems: [] });
  });

  it('counts the requests without a bundle even if the archive cannot be listed', async () => {
    const cloud = fakeCloud({
      sealing: { now: () => LATER, store: { list: () => Promise.reject(new Error('down')) } },
    });
    cloud.upload();
    await expect(dailyCheckpoint(cloud)).rejects.toThrow('down');
    expect(cloud.counts).toEqual([{ RequestsWithoutBundle: 1 }]);
  });
});
