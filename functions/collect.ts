import { secretReader } from '../src/adapters/secrets-manager.js';
import { collectRequests } from '../src/cloud/collect-request.js';
import { receive } from '../src/cloud/deliveries.js';
import { serverTokens } from '../src/cloud/server-tokens.js';
import { isWakeUp } from '../src/cloud/wake-up.js';
import { requireArchive } from '../src/wiring/archives.js';
import { deployedSettings, intake, queue, variable } from './environment.js';

const ports = intake();
const deliveries = queue();
const readSecret = secretReader();

async function settingsWithTokens() {
  const secret = process.env.COREP_EVIDENCE_TOKENS_SECRET_ID;
  return deployedSettings(secret ? serverTokens(secret, await readSecret(secret)) : {});
}

export async function handler(event: unknown): Promise<unknown> {
  if (isWakeUp(event)) return null;
  const receiver = collectRequests({
    ...ports,
    allowedBuckets: process.env.COREP_EVIDENCE_ALLOWED_BUCKETS?.split(',') ?? [],
    sourceAttempts: Number(variable('COREP_EVIDENCE_SOURCE_ATTEMPTS')),
    archive: requireArchive(await deployedSettings()),
    settings: settingsWithTokens,
    now: () => new Date(),
  });
  return receive(event, receiver, deliveries);
}
