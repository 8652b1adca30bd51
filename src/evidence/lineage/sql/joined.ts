import type { Source } from './scope.js';
import type { Slot } from './slots.js';
import type { Link } from './steps.js';

/** Some entries of FROM, joined. */
export interface Joined {
  sources: Source[];
  slots: readonly Slot[];
  /** What selects their rows. */
  rows: Link[];
}
