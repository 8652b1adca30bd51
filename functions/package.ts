import { eventBus } from '../src/adapters/event-bus.js';
import { invokeFunction } from '../src/adapters/lambda-function.js';
import { receive } from '../src/cloud/deliveries.js';
import { packageStagedSets } from '../src/cloud/package-staged.js';
import { remoteRecomputer } from '../src/cloud/remote-recompute.js';
import { isWakeUp } from '../src/cloud/wake-up.js';
import { tuneEngine } from '../src/wiring/engine.js';
import { intake, queue, sealing, variable } from './environment.js';

tuneEngine();

const ports = intake();
const deliveries = queue();
const publish = eventBus(variable('COREP_EVIDENCE_EVENT_BUS'));
const recomputing = process.env.COREP_EVIDENCE_RECOMPUTE_FUNCTION;
const recomputer = recomputing ? remoteRecomputer((plan) => invokeFunction(recomputing, plan), ports.log) : undefined;

export async function handler(event: unknown): Promise<unknown> {
  if (isWakeUp(event)) return null;
  return receive(event, packageStagedSets({ ...ports, sealing: await sealing(), publish, recomputer }), deliveries);
}
