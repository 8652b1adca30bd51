// What the stack tells the functions.
import { s3Buckets } from '../src/adapters/s3-buckets.js';
import { sqsPostponer } from '../src/adapters/sqs-queue.js';
import { EvidenceError } from '../src/base/errors.js';
import { packageFile } from '../src/base/package-files.js';
import type { QueuePorts } from '../src/cloud/deliveries.js';
import type { Intake } from '../src/cloud/intake.js';
import { jsonLog } from '../src/cloud/log.js';
import { requireArchive } from '../src/wiring/archives.js';
import { CONFIG_FILE, readSettings } from '../src/wiring/read-settings.js';
import { sealersOf } from '../src/wiring/servers.js';

export function variable(name: `COREP_EVIDENCE_${string}`): string {
  const value = process.env[name];
  if (value) return value;
  throw new EvidenceError('SETTING_INVALID', `The function has no ${name}. Deploy the stack again.`);
}

export const log = jsonLog(variable('COREP_EVIDENCE_DEPLOYMENT'), (line) => process.stdout.write(line));

/** The deployment's settings travel in the function's bundle, since certificates outgrow its environment. */
export function deployedSettings(tokens: Record<string, string> = {}) {
  return readSettings({ config: packageFile(CONFIG_FILE) }, { ...process.env, ...tokens });
}

export function intake(): Intake {
  const inbox = variable('COREP_EVIDENCE_INBOX_BUCKET');
  const staging = variable('COREP_EVIDENCE_STAGING_BUCKET');
  return { inbox, staging, buckets: s3Buckets(), log };
}

export function queue(): QueuePorts {
  const postpone = sqsPostponer(variable('COREP_EVIDENCE_QUEUE_URL'));
  return { postpone, retrySeconds: Number(variable('COREP_EVIDENCE_RETRY_SECONDS')), log };
}

export async function sealing() {
  const settings = await deployedSettings();
  const sealers = await sealersOf(variable('COREP_EVIDENCE_SIGNING_KEY'), settings);
  return { store: requireArchive(settings), ...sealers, now: () => new Date() };
}
