import type { LambdaEvent } from 'hono/aws-lambda';
import { s3Links } from '../src/adapters/s3-links.js';
import { secretReader } from '../src/adapters/secrets-manager.js';
import { EvidenceError } from '../src/base/errors.js';
import { isWakeUp } from '../src/cloud/wake-up.js';
import { oidcGate } from '../src/http/access/oidc-gate.js';
import { lambdaHandler } from '../src/http/lambda.js';
import { requireArchive } from '../src/wiring/archives.js';
import { deployedSettings, log, variable } from './environment.js';

/** A rotated secret reaches every running copy within this time. */
const KEPT_MS = 5 * 60_000;

const readSecret = secretReader();
let kept: { answer: ReturnType<typeof lambdaHandler>; until: number } | undefined;

async function wire() {
  const settings = await deployedSettings();
  if (!settings.access) throw new EvidenceError('SETTING_INVALID', 'The deployment has no access settings.');
  const clientSecretId = process.env.COREP_EVIDENCE_CLIENT_SECRET_ID;
  return lambdaHandler({
    archive: requireArchive(settings),
    gate: oidcGate(settings.access, clientSecretId && (await readSecret(clientSecretId)).trim()),
    secret: await readSecret(variable('COREP_EVIDENCE_SESSION_SECRET_ID')),
    presign: s3Links(),
    log: ({ event, ...fields }) => log(event, fields),
    now: () => new Date(),
  });
}

export async function handler(event: LambdaEvent): Promise<unknown> {
  if (isWakeUp(event)) return null;
  if (!kept || kept.until < Date.now()) kept = { answer: await wire(), until: Date.now() + KEPT_MS };
  return kept.answer(event);
}
