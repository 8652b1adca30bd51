import { InvokeCommand, LambdaClient } from '@aws-sdk/client-lambda';
import { EvidenceError, messageOf } from '../base/errors.js';
import { asObject, asText } from '../base/json.js';
import { awsTimeouts } from './aws-timeouts.js';

// A function may be silent for all of its 15 minutes.
const SILENT_SECONDS = 16 * 60;

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Invokes a function and gives its reply. */
export async function invokeFunction(name: string, payload: object): Promise<unknown> {
  const client = new LambdaClient({ requestHandler: awsTimeouts(SILENT_SECONDS) });
  const reply = await client
    .send(new InvokeCommand({ FunctionName: name, Payload: JSON.stringify(payload) }))
    .catch((cause: unknown) => {
      const missing = cause instanceof Error && cause.name === 'ResourceNotFoundException';
      const message = `The function ${name} could not be invoked (${messageOf(cause)}).`;
      throw new EvidenceError(missing ? 'USAGE' : 'SOURCE_UNAVAILABLE', message, { cause });
    });
  const text = Buffer.from(reply.Payload ?? []).toString();
  // A function that throws, times out or runs out of memory still answers HTTP 200.
  if (!reply.FunctionError) return parsed(text);
  const reason = asText(asObject(parsed(text)).errorMessage) ?? text;
  throw new EvidenceError('SOURCE_UNAVAILABLE', `The function ${name} failed (${reply.FunctionError}): ${reason}`);
}
