import { validateHeaderValue } from 'node:http';
import { rootCertificates } from 'node:tls';
import { Agent, type Dispatcher, request } from 'undici';
import { EvidenceError, messageOf, systemCodeOf } from '../base/errors.js';
import type { JsonSource } from '../base/json-source.js';
import { loginHeader, parseAddress, withRetries } from './http-calls.js';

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
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const CERTIFICATE_FAULT = /CERT|UNABLE_TO_VERIFY|SELF_SIGNED/;

/** A failure of one attempt. */
class CallFailure extends Error {
  readonly passing: boolean;

  constructor(message: string, passing: boolean) {
    super(message);
    this.passing = passing;
  }
}

async function readReply(reply: Dispatcher.ResponseData): Promise<{ status: number; body: unknown }> {
  const status = reply.statusCode;
  const text = await reply.body.text();
  // Following a redirect could hand the token to another host.
  if (status >= 300 && status < 400) throw new CallFailure(`redirected (HTTP ${status}); set its final address`, false);
  if (status >= 500 || status === 429 || status === 408) throw new CallFailure(`answered HTTP ${status}`, true);
  try {
    return { status, body: JSON.parse(text) };
  } catch {
    if (status >= 400) return { status, body: undefined };
    throw new CallFailure('answered with something other than JSON, perhaps a sign-in page', false);
  }
}

function requestHeaders(name: string, base: URL, given: Record<string, string> = {}): Record<string, string> {
  const headers: Record<string, string> = { accept: 'application/json', ...loginHeader(base) };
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

function asCallFailure(cause: unknown): CallFailure {
  if (cause instanceof CallFailure) return cause;
  const code = systemCodeOf(cause) ?? messageOf(cause);
  if (code === 'UND_ERR_RES_EXCEEDED_MAX_SIZE')
    return new CallFailure('sent a reply larger than the limit of 128 MiB', false);
  if (CERTIFICATE_FAULT.test(code))
    return new CallFailure(
      `showed a certificate that is not trusted (${code}); check its name and configure its CA`,
      false,
    );
  const cut = ['UND_ERR_SOCKET', 'UND_ERR_RES_CONTENT_LENGTH_MISMATCH', 'ECONNRESET'].includes(code);
  return new CallFailure(`${cut ? 'cut the connection' : 'could not be reached'} (${code})`, true);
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
  const dispatcher = new Agent({
    connections: 4,
    maxResponseSize: MAX_REPLY_BYTES,
    connect: { timeout: milliseconds(timeoutSeconds), ...trust },
  });
  let deadline: AbortSignal | undefined;

  return {
    address,
    async get(path, query) {
      deadline ??= AbortSignal.timeout(milliseconds(deadlineSeconds));
      const call = AbortSignal.timeout(milliseconds(timeoutSeconds));
      const signal = AbortSignal.any([deadline, call]);
      const attempt = () => request(address + path, { query, headers, dispatcher, signal }).then(readReply);
      try {
        return await withRetries(attempt, { retries, signal, isPassing: (failure) => asCallFailure(failure).passing });
      } catch (cause) {
        let reason = asCallFailure(cause).message;
        if (deadline.aborted) reason = `had not given everything after ${deadlineSeconds} s`;
        else if (call.aborted) reason = `did not answer within ${timeoutSeconds} s`;
        throw new EvidenceError('SOURCE_UNAVAILABLE', `${name} at ${address} ${reason}.`, { cause });
      }
    },
  };
}
