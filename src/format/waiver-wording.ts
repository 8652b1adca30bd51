import { joined } from '../base/wording.js';
import type { Waiver } from './generated/types.js';

/** A waiver as it stands beside its check, and in the check's finding. */
export function waiverText({ by, at, issue, reason }: Waiver): string {
  return `${joined([`Waived by ${by}`, at && `on ${at}`, issue && `(issue ${issue})`], ' ')}: ${reason}`;
}
