import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { asStored, isZonedTime, microseconds, type PostedEvent, refusalsOf } from './marquez-events.js';
import { MarquezRecords } from './marquez-records.js';

type Reply = [status: number, body?: unknown];

const failure = (code: number, message: string): Reply => [code, { code, message }];
const byTime = (a: string, b: string) => Number(microseconds(a) - microseconds(b));

function page<T>(items: T[], query: URLSearchParams, defaultLimit = 100): T[] {
  const offset = Number(query.get('offset') ?? 0);
  return items.slice(offset, offset + Number(query.get('limit') ?? defaultLimit));
}

function postEvent(records: MarquezRecords, event: PostedEvent): Reply {
  const errors = refusalsOf(event);
  if (errors.length > 0) return [422, { errors }];
  records.add(asStored(event));
  return [201];
}

function listEvents(records: MarquezRecords, query: URLSearchParams): Reply {
  const after = query.get('after') ?? '1970-01-01T00:00:00Z';
  const before = query.get('before') ?? '2030-01-01T00:00:00Z';
  const invalid = [after, before].find((time) => !isZonedTime(time));
  if (invalid !== undefined) return failure(400, `Parameter is invalid: Text '${invalid}' could not be parsed`);
  const direction = query.get('sortDirection')?.toUpperCase() ?? 'DESC';
  if (direction !== 'ASC' && direction !== 'DESC') return failure(400, 'sortDirection must be one of [DESC, ASC]');

  const [from, to] = [microseconds(after), microseconds(before)];
  const inSpan = records.events.filter(({ time }) => from <= time && time < to);
  const runEvents = inSpan.sort((a, b) => Number(a.time - b.time)).flatMap(({ event }) => (event.run ? [event] : []));
  // The count includes the job and dataset events that the list leaves out.
  return [
    200,
    { totalCount: inSpan.length, events: page(direction === 'ASC' ? runEvents : runEvents.reverse(), query) },
  ];
}

function listVersions(records: MarquezRecords, namespace: string, name: string, query: URLSearchParams): Reply {
  const versions = records.versionsOf({ namespace, name }).toSorted((a, b) => byTime(b.createdAt, a.createdAt));
  if (versions.length === 0) return failure(404, `Dataset '${name}' not found.`);
  return [200, { versions: page(versions, query), totalCount: versions.length }];
}

function searchDatasets(records: MarquezRecords, query: URLSearchParams): Reply {
  const text = query.get('q')?.trim();
  if (!text) return [400, { errors: ['query param q must not be blank'] }];
  const like = text.replace(/[^\w%]/g, (sign) => `\\${sign}`).replaceAll('_', '.');
  const pattern = new RegExp(like.replaceAll('%', '.*'), 'i');
  const found = [...records.versions.values()]
    .flat()
    .filter(({ namespace, name }) => pattern.test(name) && namespace === (query.get('namespace') ?? namespace))
    .map(({ namespace, name }) => ({ type: 'DATASET', name, namespace, nodeId: `dataset:${namespace}:${name}` }));
  const datasets = [...new Map(found.map((dataset) => [dataset.nodeId, dataset])).values()];
  datasets.sort((a, b) => a.name.localeCompare(b.name));
  const results = datasets.slice(0, Number(query.get('limit') ?? 10));
  return [200, { results, totalCount: results.length }];
}

async function answer(records: MarquezRecords, request: IncomingMessage): Promise<Reply> {
  const { pathname, searchParams: query } = new URL(request.url ?? '/', 'http://127.0.0.1');
  const route = `${request.method} ${pathname}`;
  if (route === 'POST /api/v1/lineage') return postEvent(records, (await json(request)) as PostedEvent);
  if (route === 'GET /api/v1/events/lineage') return listEvents(records, query);
  if (route === 'GET /api/v1/search') return searchDatasets(records, query);
  if (route === 'GET /api/v1/namespaces') {
    const names = [...new Set([...records.versions.values()].map(([first]) => first.namespace))].sort();
    return [200, { namespaces: page(names, query).map((name) => ({ name })) }];
  }

  const [, id] = /^GET \/api\/v1\/jobs\/runs\/([^/]+)$/.exec(route) ?? [];
  if (id) return records.runs.has(id) ? [200, records.runs.get(id)] : failure(404, `Run '${id}' not found.`);
  const [, namespace, name] = /^GET \/api\/v1\/namespaces\/([^/]+)\/datasets\/([^/]+)\/versions$/.exec(route) ?? [];
  if (namespace && name) return listVersions(records, decodeURIComponent(namespace), decodeURIComponent(name), query);
  // Not 404, which a client would take for an answer about its data.
  return failure(501, `The stand-in for Marquez does not serve ${route}.`);
}

/** A stand-in for the few Marquez 0.50.0 endpoints that collection uses, with the quirks measured on the real one. */
export async function startMarquezStandIn(events: PostedEvent[] = []): Promise<{ url: string; stop(): Promise<void> }> {
  const records = new MarquezRecords();
  for (const event of events) records.add(asStored(event));
  const server = createServer(async (request, response) => {
    const [status, body] = await answer(records, request).catch((error) => failure(500, String(error)));
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async stop() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
