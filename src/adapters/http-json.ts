import { validateHeaderValue } from 'node:http';
import { unescape as percentDecoded } from 'node:querystring';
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
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const CERTIFICATE_FAULT = /CERT|UNABLE_TO_VERIFY|SELF_SIGNED/;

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
  return new TextDecoder().decode(Buffer.concat(chunks));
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

function requestHeaders(name: string, base: URL, given: Record<string, string> = {}): Record<string, string> {
  const login = Buffer.from(percentDecoded(`${base.username}:${base.password}`)).toString('base64');
  const headers: Record<string, string> = { accept: 'application/json' };
  if (base.username || base.password) headers.authorization = `Basic ${login}`;
  for (const [header, text] of Object.entries(given)) {
    // A token read from a file ends in a line break.
    const value = text.trim();
    try {
      validateHeaderValue(header, value);
    } catch (cause) {
      const message = `The ${header} header for ${name} holds a line break or a special character. Copy the token again.`;
      throw new EvidenceError('SETTING_INVALID', message, { cause });
    }
    headers[header.toLowerCase()] = value;
  }
  return headers;
}

function asRefusal(cause: unknown): Refusal {
  if (cause instanceof Refusal) return cause;
  const code = systemCodeOf(cause) ?? messageOf(cause);
  if (CERTIFICATE_FAULT.test(code))
    return new Refusal(
      `showed a certificate that is not trusted (${code}); check its name and configure its CA`,
      false,
    );
  const cut = ['UND_ERR_SOCKET', 'UND_ERR_RES_CONTENT_LENGTH_MISMATCH', 'ECONNRESET'].includes(code);
  return new Refusal(`${cut ? 'cut the connection' : 'could not be reached'} (${code})`, true);
}

// undici does not act on an abort while it is still connecting.
function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = () => reject(signal.reason);
    signal.addEventListener('abort', stop, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', stop));
  });
}

function milliseconds(seconds: number): number {
  return Math.min(Math.ceil(seconds * 1000), LONGEST_TIMER_MS);
}

/** A read-only JSON client with deadlines and bounded retries. `name` is the server's name in messages. */
export function httpJson(name: string, options: HttpOptions): JsonSource {
  const { timeoutSeconds = 15, deadlineSeconds = 600, retries = 3 } = options;
  const base = parseAddress(name, options.url);
  const address = `${base.origin}${base.pathname.replace(/\/+$/, '')}`;
  const headers = requestHeaders(name, base, options.headers);
  const trust = options.ca ? { ca: [...rootCertificates, options.ca] } : {};
  const dispatcher = new Agent({ connections: 4, connect: { timeout: milliseconds(timeoutSeconds), ...trust } });
  let deadline: AbortSignal | undefined;

  return {
    address,
    async get(path, query) {
      deadline ??= AbortSignal.timeout(milliseconds(deadlineSeconds));
      const call = AbortSignal.timeout(milliseconds(timeoutSeconds));
      const signal = AbortSignal.any([deadline, call]);
      for (let attempt = 0; ; attempt++) {
        try {
          if (attempt > 0) await sleep(FIRST_PAUSE_MS * 2 ** (attempt - 1), undefined, { signal });
          signal.throwIfAborted();
          const reply = request(address + path, { query, headers, dispatcher, signal }).then(readReply);
          return await untilAborted(reply, signal);
        } catch (cause) {
          const refusal = asRefusal(cause);
          if (refusal.passing && !signal.aborted && attempt < retries) continue;
          let reason = refusal.message;
          if (deadline.aborted) reason = `had not given everything after ${deadlineSeconds} s`;
          else if (call.aborted) reason = `did not answer within ${timeoutSeconds} s`;
          throw new EvidenceError('SOURCE_UNAVAILABLE', `${name} at ${address} ${reason}.`, { cause });
        }
      }
    },
  };
}
