import { describe, expect, it, onTestFinished } from 'vitest';
import { httpJson } from '../../../../src/adapters/http-json.js';
import { marquezServer } from '../../../../src/adapters/marquez.js';
import { fetchEvents } from '../../../../src/evidence/lineage/server-events.js';
import { startMarquezStandIn } from '../../../interop/servers/marquez-stand-in.js';
import { onLoopback } from '../../../support/on-loopback.js';
import { FILE, INGEST, MART, pipeline, run, STAGE, type TestRun } from '../../../support/pipeline-events.js';
import { QUESTION, traced } from './resolving.js';

const DAY = 24 * 60;

/** The stand-in for Marquez, holding these events. `busy` makes it claim a million more. */
async function serverWith(events: { eventTime: string }[], busy: boolean) {
  const { url, stop } = await startMarquezStandIn();
  onTestFinished(stop);
  for (const event of events.toSorted((a, b) => a.eventTime.localeCompare(b.eventTime)))
    expect((await fetch(`${url}/api/v1/lineage`, { method: 'POST', body: JSON.stringify(event) })).status).toBe(201);
  const server = marquezServer(httpJson('Marquez', { url }));
  return busy ? { ...server, countEvents: async () => 1e6 } : server;
}

const rival = (name: string, at: TestRun['at'], more: Partial<TestRun> = {}) => ({ ...STAGE, name, at, ...more });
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

describe.each([
  ['quiet', false],
  ['busy', true],
])('a %s stand-in for Marquez', (_, busy) => {
  it.each(HISTORIES)('gives the same lineage as the files for %s', async (_name, runs, asked = {}) => {
    const events = pipeline(...runs);
    const fetched = await fetchEvents(await serverWith(events, busy), { ...QUESTION, ...asked }, new Set());
    expect(
      traced(
        fetched.map(({ body }) => body),
        asked,
      ).said,
    ).toEqual(traced(events, asked).said);
  });
});

it('fetches only the time spans of the runs that matter from a busy server', async () => {
  const unrelated = Array.from({ length: 20 }, (_, n) => run({ name: `other-${n}`, at: 100 + n, writes: 'db.hr.pay' }));
  const fetched = await fetchEvents(await serverWith([...pipeline(), ...unrelated.flat()], true), QUESTION, new Set());
  expect(fetched).toHaveLength(8);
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
