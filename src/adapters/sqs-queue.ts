import { ChangeMessageVisibilityCommand, SQSClient } from '@aws-sdk/client-sqs';
import type { Postpone } from '../base/cloud-ports.js';
import { awsTimeouts } from './aws-timeouts.js';

export function sqsPostponer(queueUrl: string): Postpone {
  const client = new SQSClient({ requestHandler: awsTimeouts(), useQueueUrlAsEndpoint: false });
  return async (receiptHandle, seconds) => {
    const change = { QueueUrl: queueUrl, ReceiptHandle: receiptHandle, VisibilityTimeout: seconds };
    await client.send(new ChangeMessageVisibilityCommand(change));
  };
}
