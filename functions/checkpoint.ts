import { eventBus } from '../src/adapters/event-bus.js';
import { s3Buckets } from '../src/adapters/s3-buckets.js';
import { dailyCheckpoint } from '../src/cloud/daily-checkpoint.js';
import { log, sealing, variable } from './environment.js';

const buckets = s3Buckets();
const publish = eventBus(variable('COREP_EVIDENCE_EVENT_BUS'));

export async function handler(): Promise<unknown> {
  const inbox = variable('COREP_EVIDENCE_INBOX_BUCKET');
  return dailyCheckpoint({ inbox, buckets, sealing: await sealing(), publish, log });
}
