import type { Context } from 'hono';
import type { Store } from '../base/storage-ports.js';
import type { OpenBundle } from '../bundle/open-bundle.js';
import type { ResponseQuery, RowsResult } from '../format/generated/types.js';
import type { Gate, Person } from './access/gate.js';
import type { Passes } from './access/passes.js';
import type { Comparisons } from './answers/comparisons.js';

export interface HttpPorts {
  archive: Store;
  gate: Gate;
  /** Signs session cookies and download links. */
  secret: string;
  /** Where the store can serve downloads itself. Without it they pass through the application. */
  presign?(link: { location: string; versionId: string; fileName: string; seconds: number }): Promise<string>;
  /** Where there is an annex: the source rows behind a figure, the largest of each list. */
  sourceRows?(bundle: OpenBundle, query: ResponseQuery): Promise<RowsResult>;
  /** The `Host` values to answer. Without it, any. */
  hosts?: readonly string[];
  /** If it throws, nothing is answered. */
  log(record: { event: string; [field: string]: unknown }): void;
  now(): Date;
}

export type Services = HttpPorts & { passes: Passes; comparisons: Comparisons };

/** What one request has come to know, for the log and the error page. */
export interface Trail {
  id: string;
  person?: Person;
  bundles: string[];
  /** The page that a sign-in was to lead to. */
  returnTo?: string;
}

export type Env = { Variables: { trail: Trail } };
export type Exchange = Context<Env>;

export const queryOf = (c: Exchange): URLSearchParams => new URL(c.req.url).searchParams;
export const originOf = (c: Exchange, { gate }: HttpPorts): string => gate.origin ?? new URL(c.req.url).origin;
