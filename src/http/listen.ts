import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { s3Links } from '../adapters/s3-links.js';
import { EvidenceError, messageOf, systemCodeOf } from '../base/errors.js';
import type { Store } from '../base/storage-ports.js';
import type { AccessSettings } from '../format/generated/types.js';
import { localGate } from './access/local-gate.js';
import { isLoopback, oidcGate } from './access/oidc-gate.js';
import { createApp } from './app.js';
import type { HttpPorts } from './exchange.js';

export interface ListenOptions extends Pick<HttpPorts, 'log' | 'now' | 'sourceRows'> {
  archive: Store;
  host: string;
  port: number;
  /** Without them, one generated token opens the archive, and only on loopback. */
  access?: AccessSettings;
  clientSecret?: string;
  /** Without one, a restart signs everybody out. */
  sessionSecret?: string;
}

export interface Listening {
  url: string;
  token: string | null;
  close(): void;
}

// Room for the longest address and the longest token together, so that the application can name the limit.
const SERVER_LIMITS = { maxHeaderSize: 32 * 1024, headersTimeout: 10_000, requestTimeout: 10_000 };

const randomSecret = (): string => randomBytes(32).toString('base64url');

/** Serves the application over plain HTTP. Beyond loopback, a proxy in front of it must add TLS. */
export async function listen(options: ListenOptions): Promise<Listening> {
  const { archive, host, port, access, log, now, sourceRows } = options;
  if (!isLoopback(host) && !access?.public_url)
    throw new EvidenceError(
      'USAGE',
      `To listen on ${host}, set access with its public_url. A token is only for loopback.`,
    );
  const server = createServer(SERVER_LIMITS).listen(port, host);
  const close = () => server.close().closeAllConnections();
  try {
    await once(server, 'listening').catch((cause: unknown) => {
      const reason = systemCodeOf(cause) ?? messageOf(cause);
      throw new EvidenceError('USAGE', `Cannot listen on ${host}:${port} (${reason}). Give another --port.`, { cause });
    });
    const bound = (server.address() as AddressInfo).port;
    const own = new URL(`http://${host.includes(':') ? `[${host}]` : host}:${bound}`);
    const token = randomSecret();
    const gate = access
      ? oidcGate({ ...access, public_url: access.public_url ?? own.origin }, options.clientSecret)
      : localGate(token);
    const url = gate.origin ?? own.origin;
    const hosts = [url, own.origin, `http://localhost:${bound}`].map((origin) => new URL(origin).host);
    const presign = archive.location.startsWith('s3://') ? s3Links() : undefined;
    const secret = (access && options.sessionSecret) || randomSecret();
    const app = createApp({ archive, gate, hosts, presign, secret, log, now, sourceRows });
    server.on('request', getRequestListener(app.fetch, { overrideGlobalObjects: false }));
    return { url, token: access ? null : token, close };
  } catch (error) {
    close();
    throw error;
  }
}
