import { createHash, randomBytes } from 'node:crypto';
import { EvidenceError, messageOf, systemCodeOf } from '../base/errors.js';
import type { Timestamper } from '../base/storage-ports.js';
import { loginHeader, parseAddress, withRetries } from './http-calls.js';

export interface AuthorityOptions {
  /** A user and password in it are sent as basic authentication. */
  url: string;
  /** The time for one timestamp with all its retries. */
  timeoutSeconds?: number;
  retries?: number;
}

const MAX_REPLY_BYTES = 2 ** 20;

async function post(url: URL, body: Buffer, signal: AbortSignal): Promise<Buffer> {
  const { Agent, request } = await import('undici');
  const dispatcher = new Agent({ maxResponseSize: MAX_REPLY_BYTES });
  const headers = { 'content-type': 'application/timestamp-query', ...loginHeader(url) };
  try {
    const reply = await request(url.origin + url.pathname + url.search, {
      method: 'POST',
      headers,
      body,
      dispatcher,
      signal,
    });
    const bytes = Buffer.from(await reply.body.arrayBuffer());
    if (reply.statusCode !== 200) throw new Error(`it answered HTTP ${reply.statusCode}`);
    return bytes;
  } finally {
    await dispatcher.destroy();
  }
}

async function ask(message: Uint8Array, send: (query: Buffer) => Promise<Buffer>): Promise<Buffer> {
  const { Integer, OctetString } = await import('asn1js');
  const { AlgorithmIdentifier, MessageImprint, TimeStampReq } = await import('pkijs');
  const { parseTimestamp, SHA256_OID } = await import('../bundle/timestamp-rules.js');
  // The leading 1 keeps the integer positive and in its shortest form.
  const nonce = new Integer({ valueHex: Uint8Array.of(1, ...randomBytes(8)) });
  const messageImprint = new MessageImprint({
    hashAlgorithm: new AlgorithmIdentifier({ algorithmId: SHA256_OID }),
    hashedMessage: new OctetString({ valueHex: createHash('sha256').update(message).digest() }),
  });
  const query = new TimeStampReq({ version: 1, messageImprint, nonce, certReq: true });
  const reply = await send(Buffer.from(query.toSchema().toBER()));
  if (parseTimestamp(reply).stamp.nonce?.toBigInt() !== nonce.toBigInt())
    throw new Error('it answered another request');
  return reply;
}

/** An RFC 3161 authority over HTTP. It learns only the hash of a signature. Redirects are not followed. */
export function timestampAuthority(options: AuthorityOptions): Timestamper {
  const { timeoutSeconds = 20, retries = 2 } = options;
  const url = parseAddress('the timestamp authority', options.url);
  return {
    async stamp(message) {
      const signal = AbortSignal.timeout(timeoutSeconds * 1000);
      try {
        return await withRetries(() => ask(message, (query) => post(url, query, signal)), { retries, signal });
      } catch (cause) {
        const reason = signal.aborted
          ? `no answer within ${timeoutSeconds} s`
          : (systemCodeOf(cause) ?? messageOf(cause));
        const failure = `The authority at ${url.origin}${url.pathname} gave no timestamp (${reason}).`;
        throw new EvidenceError('TIMESTAMP_UNAVAILABLE', `${failure} Nothing was stored. Try again.`, { cause });
      }
    },
  };
}
