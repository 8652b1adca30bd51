import { gunzipSync, gzipSync } from 'node:zlib';
import { EvidenceError } from '../base/errors.js';
import { asObject, asText } from '../base/json.js';
import { MIB } from '../base/limit-table.js';
import { conform } from '../format/schemas.js';
import type { RecomputePorts } from '../recompute/database.js';
import { failedOutcome, type Recomputer, recompute } from '../recompute/recompute.js';
import type { Log } from './log.js';

// Lambda carries at most 6 MB each way, so the plan and the outcome are compressed.
const packed = (value: unknown) => ({ gzip: gzipSync(JSON.stringify(value)).toString('base64') });

function unpacked<T>(message: unknown): T {
  const bytes = Buffer.from(asText(asObject(message).gzip) ?? '', 'base64');
  return JSON.parse(gunzipSync(bytes, { maxOutputLength: 256 * MIB }).toString());
}

/** Has the recompute function run a plan, so that the function which signs never holds source data. */
export function remoteRecomputer(invoke: (payload: object) => Promise<unknown>, log: Log): Recomputer {
  return async (plan) => {
    try {
      return unpacked(await invoke(packed(plan)));
    } catch (error) {
      if (!(error instanceof EvidenceError)) throw error;
      log('recompute_failed', { code: error.code, message: error.message });
      return failedOutcome('The recompute function failed or passed a limit. Run `recompute` on the bundle instead.');
    }
  };
}

/** The other end of `remoteRecomputer`. */
export async function answerRecompute(event: unknown, ports: RecomputePorts): Promise<object> {
  return packed(await recompute(conform('recomputation', unpacked(event), 'The plan'), ports, { bridges: true }));
}
