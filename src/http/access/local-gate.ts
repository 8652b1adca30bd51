import { timingSafeEqual } from 'node:crypto';
import { sha256 } from '../../base/hash.js';
import { Refusal } from '../problems.js';
import type { Gate } from './gate.js';

const LOCAL = { subject: 'local', name: 'Local user', groups: [] };

/** One token opens the whole archive, which whoever started the server can read anyway. */
export function localGate(token: string): Gate {
  return {
    grants: [{ subject: LOCAL.subject, entities: ['*'], rows: true, expires: 'never' }],
    async holderOf(given) {
      if (timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(token)))) return LOCAL;
      throw new Refusal('TOKEN_INVALID', 'That is not the token that serve printed. Each start makes a new one.');
    },
  };
}
