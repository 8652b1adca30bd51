import { unescape as percentDecoded } from 'node:querystring';
import pRetry from 'p-retry';
import { EvidenceError } from '../base/errors.js';

const FIRST_PAUSE_MS = 250;

/** `name` is the server's name in messages. The address is never quoted, since it may hold a password. */
export function parseAddress(name: string, text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  throw new EvidenceError('SETTING_INVALID', `The address of ${name} must be an http:// or https:// URL.`);
}

/** The header for the user and password in an address, if it has them. */
export function loginHeader({ username, password }: URL): { authorization?: string } {
  if (!username && !password) return {};
  return { authorization: `Basic ${Buffer.from(percentDecoded(`${username}:${password}`)).toString('base64')}` };
}

// undici does not act on an abort while it is still connecting.
function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = () => reject(signal.reason);
    signal.addEventListener('abort', stop, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', stop));
  });
}

interface Retrying {
  retries: number;
  signal: AbortSignal;
  /** Whether a failure may be gone at the next attempt. By default any may. */
  isPassing?: (failure: unknown) => boolean;
}

/** Repeats a call after growing pauses, until the retries are spent or the signal ends it. Throws the last failure. */
export function withRetries<T>(call: () => Promise<T>, options: Retrying): Promise<T> {
  const { retries, signal, isPassing = () => true } = options;
  return pRetry(() => untilAborted(call(), signal), {
    retries,
    signal,
    minTimeout: FIRST_PAUSE_MS,
    shouldRetry: ({ error }) => isPassing(error),
  });
}
