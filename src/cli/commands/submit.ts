import { randomUUID } from 'node:crypto';
import { dirname, posix, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { localInputs } from '../../adapters/local-inputs.js';
import { s3Buckets } from '../../adapters/s3-buckets.js';
import { parseS3Url } from '../../adapters/s3-client.js';
import { findOutcome, isUpload, UPLOADS, urlOf } from '../../cloud/inbox.js';
import { planUpload, uploadRequest } from '../../cloud/upload-request.js';
import { readRequest } from '../../collect/read-request.js';
import type { Buckets, ObjectAddress } from '../../model/cloud-ports.js';
import { EvidenceError } from '../../model/errors.js';
import type { RequestOutcome } from '../../model/generated/types.js';
import { asObject, asText } from '../../model/json.js';
import { conform } from '../../model/schemas.js';
import { counted } from '../../model/wording.js';
import { printNote, printResult, showProgress } from '../output.js';
import { packageLines, strictExit } from '../print/submission.js';

interface SubmitFlags {
  inbox?: string;
  function?: string;
  wait?: boolean;
  timeout: string;
  strict?: boolean;
  json?: boolean;
}

const LONGEST_PAUSE_MS = 10_000;

async function upload(path: string, inbox: string | undefined, buckets: Buckets): Promise<ObjectAddress> {
  if (!inbox) throw new EvidenceError('USAGE', 'No inbox is set. Give --inbox s3://BUCKET/PREFIX.');
  const { bucket, key } = parseS3Url(inbox);
  if (isUpload(key)) throw new EvidenceError('USAGE', `Nothing below ${UPLOADS}/ is packaged. Use another prefix.`);
  const request = await readRequest(path, await localInputs('.').find(path));
  const plan = await planUpload(request, localInputs(dirname(resolve(path))));
  for (const missing of plan.missing) printNote(`There is no ${missing}, which will be a gap.`);
  showProgress(`Uploading ${counted(plan.files.size, 'file')}`);
  const folder = `${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}-${randomUUID()}`;
  return uploadRequest(plan, { bucket, key: posix.join('/', key, folder).slice(1) }, buckets);
}

/** The function answers with the version that it took, and with the outcome if there is one already. */
async function invoke(name: string, request: ObjectAddress): Promise<[ObjectAddress, RequestOutcome | undefined]> {
  showProgress(`Invoking ${name}`);
  const { invokeFunction } = await import('../../adapters/lambda-function.js');
  const reply = asObject(await invokeFunction(name, { request: urlOf(request) }));
  const taken = asText(reply.request);
  if (!taken) throw new EvidenceError('USAGE', `${name} did not answer as a collect or package function does.`);
  return [parseS3Url(taken), reply.outcome === 'staged' ? undefined : conform('outcome', reply, name)];
}

async function awaitOutcome(request: ObjectAddress, seconds: number, buckets: Buckets): Promise<RequestOutcome> {
  showProgress('Waiting for the receipt');
  const deadline = Date.now() + seconds * 1000;
  for (let pause = 500; ; pause = Math.min(pause * 1.25, LONGEST_PAUSE_MS)) {
    const outcome = await findOutcome(request, buckets);
    if (outcome) return outcome;
    if (Date.now() >= deadline)
      throw new EvidenceError(
        'SOURCE_UNAVAILABLE',
        `${urlOf(request)} has no receipt after ${seconds} s. It may still be packaged, and submitting it again is safe.`,
      );
    await sleep(Math.min(pause, deadline - Date.now()));
  }
}

export async function runSubmit(location: string, flags: SubmitFlags): Promise<void> {
  const [buckets, seconds, inS3] = [s3Buckets(), Number(flags.timeout), location.startsWith('s3://')];
  if (!(seconds > 0)) throw new EvidenceError('USAGE', '--timeout takes a number of seconds.');
  if (inS3 && !flags.function)
    throw new EvidenceError('USAGE', 'submit uploads a local request. For one in the inbox, give --function NAME.');
  const inbox = flags.inbox ?? process.env.COREP_EVIDENCE_INBOX;
  const uploaded = inS3 ? parseS3Url(location) : await upload(location, inbox, buckets);
  const [request, known] = flags.function ? await invoke(flags.function, uploaded) : [uploaded];
  const outcome = known ?? (flags.wait || flags.strict ? await awaitOutcome(request, seconds, buckets) : undefined);
  if (!outcome) return printResult(flags, { request: urlOf(request) }, (result) => [`Submitted ${result.request}`]);
  if (outcome.outcome === 'rejected') throw new EvidenceError(outcome.code, outcome.message);
  printResult(flags, { ...outcome.bundle, request: outcome.request }, packageLines);
  process.exitCode = strictExit(outcome.bundle, flags.strict);
}
