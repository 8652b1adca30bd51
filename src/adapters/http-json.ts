import { setTimeout as sleep } from 'node:timers/promises';
import { rootCertificates } from 'node:tls';
import { Agent, type Dispatcher, request } from 'undici';
import { EvidenceError, messageOf, systemCodeOf } from '../model/errors.js';
import type { JsonSource } from '../model/json-source.js';

export interface HttpOptions {
  /** A user and password in it are sent as basic authentication. */
  url: string;
  headers?: Record<string, string>;
  /** PEM certificates to trust beside the usual ones. */
  ca?: string;
  /** The time for one call with all its retries. */
  timeoutSeconds?: number;
  /** The time for all calls together, counted from the first. */
  deadlineSeconds?: number;
  retries?: number;
}

const MAX_REPLY_BYTES = 128 * 2 ** 20;
const FIRST_PAUSE_MS = 250;

/** A failure of one attempt. */
class Refusal extends Error {
  readonly passing: boolean;

  constructor(message: string, passing: boolean) {
    super(message);
    this.passing = passing;
  }
}

async function readBody(reply: Dispatcher.ResponseData): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of reply.body) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw new Refusal('sent a reply larger than the limit of 128 MiB', false);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString('utf8');
}

async function readReply(reply: Dispatcher.ResponseData): Promise<{ status: number; body: unknown }> {
  const status = reply.statusCode;
  const text = await readBody(reply);
  // Following a redirect could hand the token to another host.
  if (status >= 300 && status < 400) throw new Refusal(`redirected (HTTP ${status}); set its final address`, false);
  if (status >= 500 || status === 429 || status === 408) throw new Refusal(`answered HTTP ${status}`, true);
  try {
    return { status, body: JSON.parse(text) };
  } catch {
    if (status >= 400) return { status, body: undefined };
    throw new Refusal('answered with something other than JSON, perhaps a sign-in page', false);
  }
}

function parseAddress(name: string, text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  throw new EvidenceError('SETTING_INVALID', `The address of ${name} must be an http:// or https:// URL.`);
}

/** A read-only JSON client with deadlines and bounded retries. `name` is the server's name in messages. */
export function httpJson(name: string, options: HttpOptions): JsonSource {
  const { timeoutSeconds = 15, deadlineSeconds = 600, retries = 3 } = options;
  const base = parseAddress(name, options.url);
  const address = `${base.origin}${base.pathname.replace(/\/+$/, '')}`;
  const login = Buffer.from(decodeURIComponent(`${base.username}:${base.password}`)).toString('base64');
  const headers = {
    accept: 'application/json',
    ...(base.username ? { authorization: `Basic ${login}` } : {}),
    ...options.headers,
  };
  const dispatcher = new Agent({
    connections: 4,
    connect: { timeout: timeoutSeconds * 1000, ...(options.ca ? { ca: [...rootCertificates, options.ca] } : {}) },
  });
  let deadline: AbortSignal | undefined;

  return {
    address,
    async get(path, query) {
      deadline ??= AbortSignal.timeout(deadlineSeconds * 1000);
      const call = AbortSignal.timeout(timeoutSeconds * 1000);
      const signal = AbortSignal.any([deadline, call]);
      for (let attempt = 0; ; attempt++) {
        try {
          if (attempt > 0) await sleep(FIRST_PAUSE_MS * 2 ** (attempt - 1), undefined, { signal });
          return await readReply(await request(address + path, { query, headers, dispatcher, signal }));
        } catch (cause) {
          const passing = !signal.aborted && (!(cause instanceof Refusal) || cause.passing);
          if (passing && attempt < retries) continue;
          let reason = `could not be reached (${systemCodeOf(cause) ?? messageOf(cause)})`;
          if (cause instanceof Refusal) reason = cause.message;
          else if (deadline.aborted) reason = `had not given everything after ${deadlineSeconds} s`;
          else if (call.aborted) reason = `did not answer within ${timeoutSeconds} s`;
          throw new EvidenceError('SOURCE_UNAVAILABLE', `${name} at ${address} ${reason}.`, { cause });
        }
      }
    },
  };
}
