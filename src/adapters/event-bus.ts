import { EventBridgeClient, PutEventsCommand } from '@aws-sdk/client-eventbridge';
import type { Publish } from '../base/cloud-ports.js';
import { awsTimeouts } from './aws-timeouts.js';

/** An EventBridge bus. Events have the source `corep-evidence`. */
export function eventBus(name: string): Publish {
  const client = new EventBridgeClient({ requestHandler: awsTimeouts() });
  return async (type, detail) => {
    const entry = { EventBusName: name, Source: 'corep-evidence', DetailType: type, Detail: JSON.stringify(detail) };
    const { FailedEntryCount, Entries } = await client.send(new PutEventsCommand({ Entries: [entry] }));
    // A refused entry comes with HTTP 200.
    if (FailedEntryCount) throw new Error(`The event bus ${name} refused "${type}" (${Entries?.[0]?.ErrorCode}).`);
  };
}
