import { ChangeMessageVisibilityCommand, SQSClient } from '@aws-sdk/client-sqs';
import type { Postpone } from '../model/cloud-ports.js';

const TIMEOUTS = { connectionTimeout: 10_000, socketTimeout: 30_000 };

export function sqsPostponer(queueUrl: string): Postpone {
  const client = new SQSClient({ requestHandler: TIMEOUTS, useQueueUrlAsEndpoint: false });
  return async (receiptHandle, seconds) => {
    const change = { QueueUrl: queueUrl, ReceiptHandle: receiptHandle, VisibilityTimeout: seconds };
    await client.send(new ChangeMessageVisibilityCommand(change));
  };
}
