import { randomUUID } from 'node:crypto';
import { dirname, posix, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { localInputs } from '../adapters/local-inputs.js';
import { parseS3Url } from '../adapters/s3-client.js';
import type { Buckets, ObjectAddress } from '../base/cloud-ports.js';
import { EvidenceError } from '../base/errors.js';
import { asObject, asText } from '../base/json.js';
import { counted } from '../base/wording.js';
import type { RequestOutcome, SubmitResult } from '../format/generated/types.js';
import { readRequest } from '../packaging/collect/read-request.js';
import { findOutcome, isUpload, outcomeIn, UPLOADS, urlOf } from './inbox.js';
import { planUpload, uploadRequest } from './upload-request.js';

export interface SubmitOptions {
  inbox?: string;
  /** A function to invoke directly. */
  functionName?: string;
  /** How long to wait for the outcome. Without it there is no waiting. */
  waitSeconds?: number;
}

export interface SubmitPorts {
  buckets: Buckets;
  progress: (step: string) => void;
  note: (text: string) => void;
}

interface Submitted {
  request: ObjectAddress;
  outcome?: RequestOutcome;
}

const LONGEST_PAUSE_MS = 10_000;

async function upload(path: string, inbox: string | undefined, ports: SubmitPorts): Promise<ObjectAddress> {
  if (!inbox) throw new EvidenceError('USAGE', 'No inbox is set. Give --inbox s3://BUCKET/PREFIX.');
  const { bucket, key } = parseS3Url(inbox);
  if (isUpload(key)) throw new EvidenceError('USAGE', `Nothing below ${UPLOADS}/ is packaged. Use another prefix.`);
  const request = await readRequest(path, await localInputs('.').find(path));
  const plan = await planUpload(request, localInputs(dirname(resolve(path))));
  for (const missing of plan.missing) ports.note(`There is no ${missing}, which will be a gap.`);
  for (const { name } of plan.skipped.values()) ports.note(`${name} is skipped, which will be a gap.`);
  ports.progress(`Uploading ${counted(plan.files.size, 'file')}`);
  const folder = `${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}-${randomUUID()}`;
  return uploadRequest(plan, { bucket, key: posix.join('/', key, folder).slice(1) }, ports.buckets);
}

/** The function answers with the version that it took, and with the outcome if there is one already. */
async function invoke(name: string, request: ObjectAddress, ports: SubmitPorts): Promise<Submitted> {
  ports.progress(`Invoking ${name}`);
  const { invokeFunction } = await import('../adapters/lambda-function.js');
  const reply = asObject(await invokeFunction(name, { request: urlOf(request) }));
  const taken = asText(reply.request);
  if (!taken) throw new EvidenceError('USAGE', `${name} did not answer as a collect or package function does.`);
  return {
    request: parseS3Url(taken),
    outcome: reply.outcome === 'staged' ? undefined : outcomeIn(reply, name),
  };
}

async function awaitOutcome(request: ObjectAddress, seconds: number, ports: SubmitPorts): Promise<RequestOutcome> {
  ports.progress('Waiting for the receipt');
  const deadline = Date.now() + seconds * 1000;
  for (let pause = 500; ; pause = Math.min(pause * 1.25, LONGEST_PAUSE_MS)) {
    const outcome = await findOutcome(request, ports.buckets);
    if (outcome) return outcome;
    if (Date.now() >= deadline)
      throw new EvidenceError(
        'SOURCE_UNAVAILABLE',
        `${urlOf(request)} has no receipt after ${seconds} s. It may still be packaged, and submitting it again is safe.`,
      );
    await sleep(Math.min(pause, deadline - Date.now()));
  }
}

/** Uploads a local request, or takes one in the inbox. A rejection is thrown as the error that it names. */
export async function submitRequest(
  location: string,
  options: SubmitOptions,
  ports: SubmitPorts,
): Promise<SubmitResult> {
  const { inbox, functionName, waitSeconds } = options;
  const isUploaded = location.startsWith('s3://');
  if (isUploaded && !functionName)
    throw new EvidenceError('USAGE', 'submit uploads a local request. For one in the inbox, give --function NAME.');
  const address = isUploaded ? parseS3Url(location) : await upload(location, inbox, ports);
  const submitted: Submitted = functionName ? await invoke(functionName, address, ports) : { request: address };
  if (waitSeconds) submitted.outcome ??= await awaitOutcome(submitted.request, waitSeconds, ports);
  const { request, outcome } = submitted;
  if (!outcome) return { request: urlOf(request) };
  if (outcome.outcome === 'rejected') throw new EvidenceError(outcome.code, outcome.message);
  return { ...outcome.bundle, request: outcome.request };
}
