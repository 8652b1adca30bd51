import type { EvidenceError } from '../base/errors.js';
import type { Store, StoredObject } from '../base/storage-ports.js';

export interface LockSettings {
  enabled: boolean;
  retention: { mode: string; count: number; unit: 'day' | 'year' } | null;
}

/** What guards a bucket's objects against deletion. Failures are STORAGE_UNAVAILABLE. */
export interface Protection {
  isVersioned(): Promise<boolean>;
  lock(): Promise<LockSettings>;
  /** Null if the object has no retention. */
  lockedUntil(object: StoredObject): Promise<Date | null>;
}

/** An archive, with what only `doctor` needs of it. */
export interface ArchiveProbe {
  /** The very adapter that packaging uses. */
  store: Store;
  /** A folder has none. */
  protection?: Protection;
  /** Something that the user should know of the location, as a sentence. */
  note?: string;
  /** The fix for a failure of a step that needs these S3 rights. */
  remedy(error: EvidenceError, rights: string): string;
  /** Removes a probe, where the archive allows that. True if it is gone. */
  discard?(key: string): Promise<boolean>;
}
