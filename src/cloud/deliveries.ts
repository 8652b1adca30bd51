import { parseS3Url } from '../adapters/s3-client.js';
import type { ObjectAddress, Postpone } from '../base/cloud-ports.js';
import { EvidenceError, messageOf } from '../base/errors.js';
import { asObject, asObjects, asText, type JsonObject } from '../base/json.js';
import type { Log } from './log.js';

export interface Receiver {
  /** Handles an object that a bucket announced. `attempt` counts the deliveries of this message, from 1. */
  queued(object: ObjectAddress, attempt: number): Promise<unknown>;
  /** Handles `{"request": "s3://…"}`. The caller gets what this returns. */
  direct(request: ObjectAddress): Promise<unknown>;
}

export interface QueuePorts {
  postpone: Postpone;
  retrySeconds: number;
  log: Log;
}

function createdObjects(body: string): ObjectAddress[] {
  const notification = asObject(JSON.parse(body));
  if (notification.Event === 's3:TestEvent') return [];
  const records = asObjects(notification.Records);
  if (records.length === 0) throw new Error('The message is no S3 notification.');
  return records
    .filter(({ eventName }) => asText(eventName)?.includes('ObjectCreated:'))
    .map(({ s3 }) => {
      const bucket = asText(asObject(asObject(s3).bucket).name);
      const object = asObject(asObject(s3).object);
      const key = asText(object.key);
      if (!bucket || !key) throw new Error('The notification names no object.');
      // Keys come form-encoded: `+` is a space, and a plus sign is `%2B`.
      return { bucket, key: decodeURIComponent(key.replaceAll('+', ' ')), versionId: asText(object.versionId) };
    });
}

async function handled(message: JsonObject, receiver: Receiver, ports: QueuePorts): Promise<boolean> {
  const attempt = Number(asObject(message.attributes).ApproximateReceiveCount ?? 1);
  const about = { message_id: message.messageId, attempt };
  let object: ObjectAddress | undefined;
  try {
    for (object of createdObjects(String(message.body))) await receiver.queued(object, attempt);
    return true;
  } catch (error) {
    const cause = error instanceof EvidenceError ? { code: error.code } : { stack: asObject(error).stack };
    ports.log('delivery_failed', { ...about, object, message: messageOf(error), ...cause });
    // Otherwise it comes again only after the queue's own timeout, which is longer than the function's.
    await ports
      .postpone(String(message.receiptHandle), ports.retrySeconds)
      .catch((failure: unknown) => ports.log('postponing_failed', { ...about, message: messageOf(failure) }));
    return false;
  }
}

/** Decodes a Lambda event: a batch from SQS, of which only the failed messages come again, or a direct invocation. */
export async function receive(event: unknown, receiver: Receiver, ports: QueuePorts): Promise<unknown> {
  const { request, Records } = asObject(event);
  if (typeof request === 'string') return receiver.direct(parseS3Url(request));
  const messages = asObjects(Records);
  if (messages.length === 0 || messages.some(({ eventSource }) => eventSource !== 'aws:sqs'))
    throw new EvidenceError('USAGE', 'Invoke this function from its queue, or with {"request": "s3://INBOX/KEY"}.');
  const batchItemFailures = [];
  for (const message of messages)
    if (!(await handled(message, receiver, ports))) batchItemFailures.push({ itemIdentifier: message.messageId });
  return { batchItemFailures };
}
