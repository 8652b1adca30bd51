// A stand-in for OpenMetadata, not the real server. The corpus suite holds its replies to the published schemas.
import { createHash } from 'node:crypto';
import { createServer, type IncomingMessage, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

type Json = Record<string, unknown>;

export interface StandInTerm {
  /** The full name, with dotted parts in quotes. */
  name: string;
  description: string;
  status?: string;
  teams?: string[];
  references?: { name: string; endpoint: string }[];
  related?: string[];
  deleted?: boolean;
}

export interface StandInTable {
  name: string;
  /** Each column's tags: a classification tag, `term:NAME` for a glossary term, and a final `?` if only suggested. */
  columns: Record<string, string[]>;
  teams?: string[];
  deleted?: boolean;
}

export interface StandInOptions {
  /** 1.4 has `owner` and `status`; 1.10 `owners` and `entityStatus`; 1.13 also wraps related terms. */
  version?: '1.4.8' | '1.10.7' | '1.13.0';
  terms?: StandInTerm[];
  tables?: StandInTable[];
  /** The most entries in a page, whatever the client asks for. */
  pageSize?: number;
  cursorOnLastPage?: boolean;
}

export interface LoopbackServer {
  url: string;
  close(): Promise<void>;
}

export interface StandIn extends LoopbackServer {
  token: string;
  exchanges: { path: string; query: URLSearchParams; status: number; body: Json }[];
}

const TOKEN = 'stand-in-token';
const FIELDS = {
  tables: ['columns', 'tags', 'sampleData', 'followers', 'extension'],
  glossaryTerms: ['children', 'relatedTerms', 'reviewers', 'tags', 'extension'],
};

export async function serveOnLoopback(listener: RequestListener): Promise<LoopbackServer> {
  const server = createServer(listener);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}

export async function startOpenMetadata(options: StandInOptions = {}): Promise<StandIn> {
  const exchanges: StandIn['exchanges'] = [];
  const server = await serveOnLoopback((request, response) => {
    const url = new URL(request.url ?? '', 'http://127.0.0.1');
    const [status, body] = answer(request, url, options);
    exchanges.push({ path: url.pathname, query: url.searchParams, status, body });
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  return { ...server, token: TOKEN, exchanges };
}

function answer(request: IncomingMessage, url: URL, options: StandInOptions): [number, Json] {
  const { version = '1.13.0', terms = [], tables = [] } = options;
  const error = (code: number, message: string): [number, Json] => [code, { code, message }];
  if (url.pathname === '/api/v1/system/version') return [200, { version, revision: 'stand-in', timestamp: 0 }];
  if (request.headers.authorization !== `Bearer ${TOKEN}`) return error(401, 'Not Authorized!');
  const [, collection, encoded] = /^\/api\/v1\/(\w+)(?:\/name\/([^/]+))?$/.exec(url.pathname) ?? [];
  if (collection === 'glossaries') {
    const names = [...new Set(terms.map(({ name }) => parts(name)[0]))];
    const glossaries = names.map((name) => ({ ...identity(name), description: name }));
    return [200, page(glossaries, url, options)];
  }
  if (collection !== 'tables' && collection !== 'glossaryTerms') return error(404, 'HTTP 404 Not Found');
  const fields = url.searchParams.get('fields')?.split(',') ?? [];
  const known = [...FIELDS[collection], version === '1.4.8' ? 'owner' : 'owners'];
  const unknown = fields.find((field) => !known.includes(field));
  if (unknown) return error(400, `Invalid field name ${unknown}`);
  const all =
    collection === 'tables'
      ? tables.map((table) => tableReply(table, fields))
      : terms.map((term) => termReply(term, fields, version));
  const entities = all.filter(({ deleted }) => !deleted || url.searchParams.get('include') === 'all');
  if (!encoded) return [200, page(entities, url, options)];
  const entity = entities.find(({ fullyQualifiedName }) => fullyQualifiedName === decodeURIComponent(encoded));
  return entity ? [200, entity] : error(404, 'instance not found');
}

function page(entities: Json[], url: URL, { pageSize = Infinity, cursorOnLastPage }: StandInOptions): Json {
  const start = Number(atob(url.searchParams.get('after') ?? ''));
  const end = start + Math.min(Number(url.searchParams.get('limit') ?? 10), pageSize);
  const next = end < entities.length ? end : cursorOnLastPage ? start : undefined;
  const paging = { total: entities.length, ...(next === undefined ? {} : { after: btoa(String(next)) }) };
  return { data: entities.slice(start, end), paging };
}

function parts(name: string): string[] {
  return (name.match(/"[^"]*"|[^.]+/g) ?? []).map((part) => part.replaceAll('"', ''));
}

function identity(name: string): Json {
  const hex = createHash('sha256').update(name).digest('hex');
  const id = hex.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
  return { id, name: parts(name).at(-1), fullyQualifiedName: name };
}

function reference(type: string, name: string): Json {
  return { ...identity(name), type };
}

function common(entity: StandInTerm | StandInTable, fields: string[]): Json {
  const owners = (entity.teams ?? []).map((team) => reference('team', team));
  return {
    ...identity(entity.name),
    version: 1,
    updatedAt: 1_775_000_000_000,
    updatedBy: 'steward@bank.example',
    deleted: entity.deleted ?? false,
    ...(fields.includes('owner') ? { owner: owners[0] } : { owners: fields.includes('owners') ? owners : [] }),
  };
}

function termReply(term: StandInTerm, fields: string[], version: string): Json {
  const related = (fields.includes('relatedTerms') ? (term.related ?? []) : []).map((name) => {
    const link = reference('glossaryTerm', name);
    return version === '1.13.0' ? { relationType: 'relatedTo', term: link } : link;
  });
  return {
    ...common(term, fields),
    description: term.description,
    glossary: reference('glossary', parts(term.name)[0]),
    references: term.references ?? [],
    relatedTerms: related,
    [version === '1.4.8' ? 'status' : 'entityStatus']: term.status ?? 'Approved',
  };
}

function tableReply(table: StandInTable, fields: string[]): Json {
  const withTags = fields.includes('columns') && fields.includes('tags');
  const label = (tag: string) => ({
    tagFQN: tag.replace(/^term:|\?$/g, ''),
    source: tag.startsWith('term:') ? 'Glossary' : 'Classification',
    labelType: 'Manual',
    state: tag.endsWith('?') ? 'Suggested' : 'Confirmed',
  });
  const columns = Object.entries(table.columns).map(([name, tags]) => ({
    name,
    dataType: 'TEXT',
    tags: withTags ? tags.map(label) : [],
  }));
  const sample = fields.includes('sampleData') ? { sampleData: { columns: ['holder'], rows: [['a row value']] } } : {};
  return { ...common(table, fields), columns, tags: [], ...sample };
}
