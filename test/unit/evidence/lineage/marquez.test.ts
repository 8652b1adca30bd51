import { describe, expect, it, onTestFinished } from 'vitest';
import { httpJson } from '../../../../src/adapters/http-json.js';
import { marquezServer } from '../../../../src/adapters/marquez.js';
import { fetchEvents } from '../../../../src/evidence/lineage/server-events.js';
import { startMarquezStandIn } from '../../../interop/servers/marquez-stand-in.js';
import { onLoopback } from '../../../support/on-loopback.js';
import {
  dataset,
  FILE,
  INGEST,
  MART,
  minute,
  pipeline,
  run,
  STAGE,
  type TestRun,
} from '../../../support/pipeline-events.js';
import { QUESTION, traced } from './resolving.js';

const DAY = 24 * 60;

/** The stand-in for Marquez, holding these events. It claims a million more before the time `busyUntil`. */
async function serverWith(events: { eventTime: string }[], busyUntil = '') {
  const { url, stop } = await startMarquezStandIn(events.toSorted((a, b) => a.eventTime.localeCompare(b.eventTime)));
  onTestFinished(stop);
  const server = marquezServer(httpJson('Marquez', { url }));
  return { ...server, countEvents: async (span) => (span.after < busyUntil ? 1e6 : server.countEvents(span)) };
}

async function tracedFromServer(events: { eventTime: string }[], busyUntil: string, asked = {}) {
  const fetched = await fetchEvents(await serverWith(events, busyUntil), { ...QUESTION, ...asked }, new Set());
  const bodies = fetched.events.map(({ body }) => body);
  return { ...traced(bodies, { ...asked, unread: fetched.gaps }), apartFromGaps: traced(bodies, asked).said };
}

const rival = (name: string, at: TestRun['at'], more: Partial<TestRun> = {}) => ({ ...STAGE, name, at, ...more });
const linkedTo = (name: string) => ({ symlinks: { identifiers: [{ ...dataset(name), type: 'TABLE' }] } });
const append = (writes: string | string[], outputFacets = {}, from = 'db.raw.bonds', at = 22): TestRun => ({
  name: `${from}-${at}`,
  at,
  reads: [from],
  writes,
  outputFacets,
  sql: `insert into db.stg.loans (amount, kind) select amount, kind from ${from}`,
});
const THIRTY_APPENDS = Array.from({ length: 30 }, (_, n) => append('db.stg.loans', {}, `db.raw.t${n}`, 21 + n / 4));
const HISTORIES: [string, TestRun[], object?][] = [
  ['a plain pipeline', []],
  ['a producer from last quarter', [{ ...INGEST, at: -90 * DAY }]],
  ['a run that began long before the others', [{ ...STAGE, at: [-30 * DAY, 21] }]],
  [
    'forty earlier and forty later rebuilds',
    Array.from({ length: 80 }, (_, n) => rival(`daily-${n}`, (n < 40 ? n - 41 : n) * DAY)),
  ],
  ['a failure and a run that never ended', [rival('failed', 24, { end: 'FAIL' }), rival('hung', 26, { end: null })]],
  ['a long run that ended after a shorter one', [rival('long', [15, 25])]],
  [
    'a second job that appends',
    [
      rival('bonds', 22, {
        columns: undefined,
        sql: 'insert into db.stg.loans (amount, kind) select amount, kind from db.raw.loans',
      }),
    ],
  ],
  [
    'a DELETE between two jobs that append',
    [
      rival('purge', 22, { columns: undefined, reads: [], sql: "delete from db.stg.loans where kind = 'x'" }),
      rival('bonds', 24, {
        columns: undefined,
        sql: 'insert into db.stg.loans (amount) select amount from db.raw.loans',
      }),
    ],
  ],
  ['a writer that spells the table in capitals', [append('DB.STG.LOANS')]],
  ['a writer that leaves the database out', [append('stg.loans')]],
  ['a writer under the name of its folder', [append('lake/loans', linkedTo('db.stg.loans'))]],
  ['thirty appends, each from its own table', THIRTY_APPENDS],
  ['a lost producer', [{ ...INGEST, writes: [] }]],
  ['no run id', [], { runId: undefined }],
  ['no run id and two candidates', [{ ...FILE, name: 'file-2', at: 45 }], { runId: undefined }],
  ['an unknown run id', [], { runId: 'manual__2026-05-11' }],
  ['a mart that the filing does not list', [{ ...FILE, reads: [] }]],
  [
    'a table that only the SQL names',
    [{ ...MART, reads: [], columns: undefined, sql: 'select sum(amount) as total from stg.loans' }],
  ],
];

/** Marquez's index of datasets does not lead to these writers. */
const UNINDEXED: [string, TestRun][] = [
  ['only in its SQL', append([])],
  ['through a symlink from an unrelated name', append('lake/9c2e', linkedTo('db.stg.loans'))],
];
const [NEVER, LONG_AGO, LAST_MONTH, ALWAYS] = ['', '2025', minute(-30 * DAY), '9999'];

describe.each([
  ['that can be read whole', NEVER],
  ['with too many old events', LONG_AGO],
  ['with too many events in every span', ALWAYS],
])('a stand-in for Marquez %s', (_, busyUntil) => {
  it.each(HISTORIES)('gives the same events as the files for %s', async (_name, runs, asked = {}) => {
    const events = pipeline(...runs);
    expect((await tracedFromServer(events, busyUntil, asked)).apartFromGaps).toEqual(traced(events, asked).said);
  });
});

describe.each(UNINDEXED)('a run that writes a table %s', (_, writer) => {
  const events = pipeline(writer);

  it.each([NEVER, LONG_AGO])('is found where its time can be read whole (%#)', async (busyUntil) => {
    const { said } = await tracedFromServer(events, busyUntil);
    expect(said).toEqual(traced(events).said);
    expect(said).not.toEqual(traced(pipeline()).said);
  });

  it('is a gap where it cannot', async () => {
    const { status, gaps } = await tracedFromServer(events, ALWAYS);
    expect(status).toBe('partial');
    expect(gaps).toContain('SERVER_READ_IN_PART db.stg.loans');
  });
});

it.each<[string, TestRun[], string[]]>([
  ['rebuilt this week', [], []],
  ['rebuilt before the busy time ended', [{ ...INGEST, at: -90 * DAY }], ['SERVER_READ_IN_PART db.raw.loans']],
  [
    'never rebuilt',
    [{ ...append('db.stg.loans', {}, 'db.raw.loans'), name: 'stage' }],
    ['SERVER_READ_IN_PART db.stg.loans'],
  ],
])('doubts only a table whose rows may be older than what was read whole: %s', async (_, runs, gaps) => {
  const status = gaps.length > 0 ? 'partial' : 'traced';
  expect(await tracedFromServer(pipeline(...runs), LAST_MONTH)).toMatchObject({ status, gaps });
});

it('fetches only the runs that matter where no span can be read whole', async () => {
  const unrelated = Array.from({ length: 20 }, (_, n) => run({ name: `other-${n}`, at: 100 + n, writes: 'db.hr.pay' }));
  const server = await serverWith([...pipeline(), ...unrelated.flat()], ALWAYS);
  expect((await fetchEvents(server, QUESTION, new Set())).events).toHaveLength(8);
});

describe('paging', () => {
  const span = { after: '2026-01-01T00:00:00.000000Z', before: '2027-01-01T00:00:00.000000Z' };
  const clientOf = (get) => marquezServer({ address: 'http://marquez.test', get });
  const drain = async (events: AsyncIterable<unknown>) => {
    const all = [];
    for await (const event of events) all.push(event);
    return all;
  };

  it('reaches every event when more than a page share one microsecond, in any order among themselves', async () => {
    const events = Array.from({ length: 2600 }, (_, id) => ({
      id,
      eventTime: `2026-05-11T00:00:0${id < 100 ? 1 : id < 1400 ? 2 : 3}.000000Z`,
    }));
    let calls = 0;
    const client = clientOf(async (_path, { after, limit }) => {
      const order = calls++ % 2 ? 1 : -1;
      const sorted = events
        .filter(({ eventTime }) => eventTime >= after)
        .sort((a, b) => a.eventTime.localeCompare(b.eventTime) || order * (a.id - b.id));
      return { status: 200, body: { events: sorted.slice(0, limit) } };
    });
    expect(new Set((await drain(client.events(span))).map(({ id }) => id)).size).toBe(2600);
  });

  it('gives up on a server that pages for ever', async () => {
    const page = (limit: number) => Array(limit).fill({ eventTime: span.after });
    const client = clientOf(async (_path, { limit }) => ({
      status: 200,
      body: { events: page(limit), versions: page(limit) },
    }));
    await expect(drain(client.events(span))).rejects.toMatchObject({ code: 'SOURCE_UNAVAILABLE' });
    await expect(drain(client.writers({ namespace: 'n', table: 't' }))).rejects.toThrow(/limit of 20,000 versions/);
  });
});

it.each([
  ['hangs', () => undefined, /did not answer within 0.2 s/],
  [
    'cuts its reply off',
    (_, response) => response.writeHead(200, { 'content-length': 99 }).write('{"ev', () => response.destroy()),
    /cut/,
  ],
  ['returns a sign-in page', (_, response) => response.end('<html>Sign in</html>'), /other than JSON/],
  ['is some other service', (_, response) => response.writeHead(404).end('{}'), /no list of events/],
  ['refuses the headers', (_, response) => response.writeHead(401).end('{}'), /HTTP 401; check its headers/],
])('names a server that %s, and returns nothing from it', async (_, listener, message) => {
  const client = marquezServer(
    httpJson('Marquez', { url: await onLoopback(listener), timeoutSeconds: 0.2, retries: 0 }),
  );
  await expect(fetchEvents(client, QUESTION, new Set())).rejects.toMatchObject({
    code: 'SOURCE_UNAVAILABLE',
    message: expect.stringMatching(message),
  });
});
