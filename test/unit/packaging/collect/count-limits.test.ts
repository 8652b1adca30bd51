import { describe, expect, it, vi } from 'vitest';
import { localInputs } from '../../../../src/adapters/local-inputs.js';
import type { S3Connector } from '../../../../src/adapters/s3-client.js';
import { s3Inputs } from '../../../../src/adapters/s3-inputs.js';
import type { Buckets } from '../../../../src/base/cloud-ports.js';
import { inboxInputs } from '../../../../src/cloud/inbox-inputs.js';
import type { InputRef } from '../../../../src/evidence/input-ports.js';
import { fetchEvents } from '../../../../src/evidence/lineage/server-events.js';
import { scratch } from '../../../support/scratch.js';
import { filledFiling, syntheticTable } from '../../../support/synthetic-filing.js';
import { csvOf, read, xmlOf } from '../../evidence/filing/reading.js';
import { collect } from '../build/building.js';

const MOST = vi.hoisted(() => 50);

// Reaching these three takes millions of items, so they are lowered here. Their words stay.
vi.mock('../../../../src/base/limit-table.js', async (original) => {
  const real = await original<typeof import('../../../../src/base/limit-table.js')>();
  const limitTable: typeof real.limitTable = (limits, message) => {
    for (const name of ['contexts', 'files', 'events']) if (name in limits) limits[name].most = MOST;
    return real.limitTable(limits, message);
  };
  return { ...real, limitTable };
});

const numbers = (count: number) => Array.from({ length: count }, (_, at) => at);
const overLimit = (words: string) => ({ code: 'LIMIT_EXCEEDED', message: expect.stringContaining(words) });
const filing = filledFiling([syntheticTable('C_01.00')]);

it('reads as many contexts as the limit, and refuses one more', async () => {
  const xml = xmlOf(filing);
  const contexts = xml.match(/<context .*?<\/context>/gs) ?? [];
  const withContexts = (count: number) => {
    const more = numbers(count - contexts.length).map((at) => contexts[0].replace(/id="[^"]*"/, `id="more${at}"`));
    return xml.replace('<context ', `${more.join('')}$&`);
  };
  await expect(read(withContexts(MOST))).resolves.toBeDefined();
  await expect(read(withContexts(MOST + 1))).rejects.toMatchObject(overLimit('12,000,000 contexts'));
});

describe('the files of one folder', () => {
  const onDisk = (names: string[]) =>
    localInputs(scratch(Object.fromEntries(names.map((name) => [name, ''])))).find('.');

  function inS3(names: string[]) {
    const sdk = { paginateListObjectsV2: () => [{ Contents: names.map((name) => ({ Key: `folder/${name}` })) }] };
    return s3Inputs((async () => ({ sdk })) as unknown as S3Connector).find('s3://bucket/folder/');
  }

  function inInbox(names: string[]) {
    const version = { bucket: 'inbox', versionId: '1', size: 0, modified: 0, latest: true, deleteMarker: false };
    async function* versions() {
      for (const name of names) yield { ...version, key: `folder/${name}` };
    }
    return inboxInputs({ ...version, key: 'submission.json' }, [], { versions } as unknown as Buckets).find('folder');
  }

  it.each<[string, (names: string[]) => Promise<InputRef[]>]>([
    ['on disk', onDisk],
    ['in S3', inS3],
    ['in the inbox', inInbox],
  ])('%s are all found up to the limit, and refused past it', async (_, find) => {
    expect(await find(numbers(MOST).map(String))).toHaveLength(MOST);
    await expect(find(numbers(MOST + 1).map(String))).rejects.toMatchObject(overLimit('100,000 files'));
  });
});

const event = (at: number) =>
  JSON.stringify({
    eventType: 'COMPLETE',
    eventTime: '2026-05-01T00:00:00Z',
    run: { runId: `0196b0c8-0000-7000-8000-${String(at).padStart(12, '0')}` },
    job: { namespace: 'bank', name: 'load' },
  });

it('counts events across files, and makes the file that passes the limit a gap', async () => {
  const files = { filing: csvOf(filing), first: numbers(MOST).map(event).join('\n'), second: event(MOST) };
  const { collection } = await collect(files, { lineage: { events: ['first', 'second'] } });
  expect(collection.gaps.map(({ gap }) => gap)).toMatchObject([
    { subject: 'second', message: expect.stringContaining('1,000,000 lineage events') },
  ]);
});

it("counts a server's events once each, and stops past the limit", async () => {
  const fetched = (count: number) => {
    const server = {
      address: 'a stand-in',
      countEvents: async () => count,
      async *events() {
        for (const at of [...numbers(count), 0]) yield JSON.parse(event(at));
      },
      datasetsLike: async () => [],
    };
    const question = { filingName: 'filing', submittedAt: '2026-05-02T00:00:00.000000Z' };
    return fetchEvents(server, { ...question, marts: [], origins: [], hops: [], relations: [] }, new Set());
  };
  expect((await fetched(MOST)).events).toHaveLength(MOST);
  await expect(fetched(MOST + 1)).rejects.toMatchObject(overLimit('1,000,000 lineage events'));
});
