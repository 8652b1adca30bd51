import { EvidenceError } from '../base/errors.js';
import { asNumber, asObject, asObjects, asText, type JsonObject } from '../base/json.js';
import type { JsonSource } from '../base/json-source.js';
import { toInstant } from '../base/time.js';
import type { LineageServer, RunTimes, Span } from '../evidence/input-ports.js';

const EVENT_PAGE = 500;
const LARGEST_EVENT_PAGE = 64_000;
// Marquez joins much to each version, and long pages time out.
const VERSION_PAGE = 25;
const MOST_VERSIONS = 20_000;
const MOST_MATCHES = 200_000;

const timeOf = (value: unknown): string | undefined => toInstant(asText(value) ?? '');

function timesOf(value: unknown): RunTimes | undefined {
  const run = asObject(value);
  // A RUNNING event overwrites `startedAt`, while `createdAt` keeps the time of the first event to arrive.
  const [startedAt] = [run.createdAt, run.startedAt].flatMap((time) => timeOf(time) ?? []).sort();
  const id = asText(run.id);
  return id && startedAt
    ? { id, completed: run.state === 'COMPLETED', startedAt, endedAt: timeOf(run.endedAt) ?? null }
    : undefined;
}

/** Marquez's HTTP API. It only ever sends GET, since the same port accepts writes. */
export function marquezServer(source: JsonSource): LineageServer {
  const prefix = source.address.endsWith('/api/v1') ? '' : '/api/v1';
  const fault = (problem: string): EvidenceError =>
    new EvidenceError('SOURCE_UNAVAILABLE', `Marquez at ${source.address} ${problem}.`);

  async function get(path: string, query?: Record<string, string | number>): Promise<JsonObject | undefined> {
    const { status, body } = await source.get(prefix + path, query);
    if (status === 404) return undefined;
    if (status >= 400)
      throw fault(`answered HTTP ${status}${status === 401 || status === 403 ? '; check its headers' : ''}`);
    return asObject(body);
  }

  function listIn(reply: JsonObject | undefined, key: string): JsonObject[] {
    if (!Array.isArray(reply?.[key])) throw fault(`gave no list of ${key}; check that this is its API's address`);
    return asObjects(reply[key]);
  }

  return {
    address: source.address,

    async countEvents(span) {
      const reply = await get('/events/lineage', { ...span, limit: 1 });
      listIn(reply, 'events');
      return asNumber(reply?.totalCount) ?? Number.POSITIVE_INFINITY;
    },

    // The order has no tie-breaker, so offsets could skip events. Each page starts at the last one's time instead.
    async *events({ after, before }: Span) {
      let from = after;
      let limit = EVENT_PAGE;
      for (;;) {
        const page = listIn(
          await get('/events/lineage', { after: from, before, sortDirection: 'asc', limit }),
          'events',
        );
        yield* page;
        if (page.length < limit) return;
        const last = timeOf(page.at(-1)?.eventTime);
        if (last && last > from && last < before) {
          from = last;
          limit = EVENT_PAGE;
        } else if (limit < LARGEST_EVENT_PAGE) limit *= 2;
        else throw fault(`keeps giving full pages of events without getting past ${from}`);
      }
    },

    run: async (id) => timesOf(await get(`/jobs/runs/${encodeURIComponent(id)}`)),

    async *writers({ namespace, table }) {
      const path = `/namespaces/${encodeURIComponent(namespace)}/datasets/${encodeURIComponent(table)}/versions`;
      for (let offset = 0; offset < MOST_VERSIONS; offset += VERSION_PAGE) {
        const reply = await get(path, { limit: VERSION_PAGE, offset });
        const page = reply ? listIn(reply, 'versions') : [];
        yield* page.flatMap((version) => timesOf(version.createdByRun) ?? []);
        if (page.length < VERSION_PAGE) return;
      }
      throw fault(`lists more than the limit of 20,000 versions of ${table} after the filing`);
    },

    async datasetsLike(text) {
      // The text goes into a LIKE pattern and may not be blank, so `%` asks for every dataset.
      const q = text || '%';
      const results = listIn(await get('/search', { q, filter: 'dataset', limit: MOST_MATCHES }), 'results');
      if (results.length >= MOST_MATCHES) throw fault(`has more than the limit of 200,000 datasets named like ${q}`);
      return results.map((result) => ({ namespace: asText(result.namespace) ?? '', table: asText(result.name) ?? '' }));
    },
  };
}
