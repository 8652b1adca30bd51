import { answerRecompute } from '../src/cloud/remote-recompute.js';
import { isWakeUp } from '../src/cloud/wake-up.js';
import { withRecomputePorts } from '../src/wiring/recomputing.js';
import { deployedSettings } from './environment.js';

export async function handler(event: unknown): Promise<unknown> {
  if (isWakeUp(event)) return null;
  return withRecomputePorts(await deployedSettings(), (ports) => answerRecompute(event, ports));
}
