import { asObject } from '../base/json.js';

/** Lambda disconnects a function in a VPC that has been idle for weeks, and its next invocation fails. */
export const WAKE_UP = { wake_up: true };

export function isWakeUp(event: unknown): boolean {
  return asObject(event).wake_up === true;
}
