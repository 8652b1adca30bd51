import { errors, jwtVerify, SignJWT } from 'jose';
import { EvidenceError } from '../../base/errors.js';
import type { StoredObject } from '../../base/storage-ports.js';
import type { Person, SignInChecks } from './gate.js';

interface Contents {
  session: Person;
  'sign-in': SignInChecks & { to: string };
  download: { person: Person; bundleId: string; object: StoredObject };
}

export const PASS_SECONDS = { session: 3600, 'sign-in': 600, download: 60 } as const;

const SHORTEST_SECRET = 32;

/** What the server signs and later takes back, so that it keeps no state. One kind never passes for another. */
export interface Passes {
  issue<Kind extends keyof Contents>(kind: Kind, content: Contents[Kind]): Promise<string>;
  /** Undefined for one that is absent, altered or expired. */
  read<Kind extends keyof Contents>(kind: Kind, pass: string | undefined): Promise<Contents[Kind] | undefined>;
}

export function passesOf(secret: string, now: () => Date): Passes {
  if (secret.length < SHORTEST_SECRET)
    throw new EvidenceError('SETTING_INVALID', `The session secret needs at least ${SHORTEST_SECRET} characters.`);
  const key = Buffer.from(secret);
  return {
    issue: (kind, content) =>
      new SignJWT({ content })
        .setProtectedHeader({ alg: 'HS256' })
        .setAudience(kind)
        .setExpirationTime(Math.floor(now().getTime() / 1000) + PASS_SECONDS[kind])
        .sign(key),
    async read<Kind extends keyof Contents>(kind: Kind, pass = '') {
      try {
        const rules = { algorithms: ['HS256'], audience: kind, currentDate: now() };
        return (await jwtVerify<{ content: Contents[Kind] }>(pass, key, rules)).payload.content;
      } catch (error) {
        if (error instanceof errors.JOSEError) return undefined;
        throw error;
      }
    },
  };
}
