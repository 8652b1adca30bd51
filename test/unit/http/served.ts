import { folderStore } from '../../../src/adapters/folder-store.js';
import { oidcGate } from '../../../src/http/access/oidc-gate.js';
import { createApp } from '../../../src/http/app.js';
import type { HttpPorts } from '../../../src/http/exchange.js';
import { AUDIENCE, startProvider } from '../../support/identity-provider.js';
import { CELL, GRANTS, MARCH } from '../../support/portal-archive.js';

export const ORIGIN = 'https://evidence.bank.example';
// It serves every test file of this worker, and ends with the worker.
export const provider = await startProvider([ORIGIN]);

export const ACCESS = {
  issuer: provider.issuer,
  audience: AUDIENCE,
  client_id: 'portal',
  public_url: ORIGIN,
  grants: GRANTS,
};

type Query = Record<string, string | string[]>;

export const address = (path: string, query: Query = {}) =>
  `${path}?${new URLSearchParams(Object.entries(query).flatMap(([name, values]) => [values].flat().map((value) => [name, value])))}`;

/** The application in this process, with a clock that a test can move and a log that it can read. */
export function served(archive: string, changes: Partial<HttpPorts> = {}) {
  const [log, clock] = [[], { ahead: 0 }];
  const ports: HttpPorts = {
    archive: folderStore(archive),
    gate: oidcGate(ACCESS),
    secret: 's'.repeat(32),
    log: (record) => log.push(record),
    now: () => new Date(Date.now() + clock.ahead * 1000),
    ...changes,
  };
  const app = createApp(ports);
  const send = (url: string, headers: Record<string, string> = {}, method = 'GET') =>
    app.request(new URL(url, ORIGIN).href, { headers, method });
  /** Asks as a member of a group. */
  async function ask(group: string, path: string, query: Query = {}) {
    const response = await send(address(path, query), { authorization: `Bearer ${await provider.token(group)}` });
    const { status, headers } = response;
    const text = await response.text();
    return {
      status,
      headers,
      text,
      json: headers.get('content-type') === 'application/json' ? JSON.parse(text) : null,
    };
  }
  return { app, ports, log, clock, send, ask };
}

/** A question about one bundle that a route can answer. */
export function questionFor({ required = [], optional = [] }, bundle = `${MARCH}@2`): Query {
  const values = {
    extract: `${bundle.replace(/@\d+$/, '')}@e1`,
    bundle,
    before: bundle,
    after: bundle,
    cell: CELL,
    table: 'stg.loans',
    template: 'C 01.00',
    format: 'md',
  };
  return Object.fromEntries(Object.entries(values).filter(([name]) => [...required, ...optional].includes(name)));
}
