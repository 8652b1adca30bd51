import { EvidenceError } from '../base/errors.js';

/** A transfer in which nothing moved for a long time. Trying again is slow, so it is done less often. */
export class Stall extends EvidenceError {
  constructor(message: string, cause: unknown) {
    super('STORAGE_UNAVAILABLE', `${message} Check the network and any proxy, then try again.`, { cause });
  }
}
