/** An object in a bucket. Without a version it is the latest. */
export interface ObjectAddress {
  bucket: string;
  key: string;
  versionId?: string;
}

export interface ObjectVersion extends ObjectAddress {
  /** The text `null` where the bucket keeps no versions. */
  versionId: string;
  size: number;
  etag?: string;
  /** Milliseconds since 1970. S3 gives whole seconds. */
  modified: number;
  latest: boolean;
  deleteMarker: boolean;
}

/** The inbox, staging and the other buckets that requests name. Failures are STORAGE_UNAVAILABLE. */
export interface Buckets {
  /** Every version and delete marker of every key that starts with `prefix`. A key's versions come newest first. */
  versions(bucket: string, prefix: string): AsyncIterable<ObjectVersion>;
  read(object: ObjectAddress & { etag?: string }): Promise<Buffer>;
  download(object: ObjectAddress & { etag?: string }, path: string): Promise<void>;
  /** A file that cannot be read is INPUT_UNREADABLE. */
  upload(object: ObjectAddress, path: string): Promise<void>;
  /** Writes a JSON document only if its key is free. Undefined if it was taken. */
  create(object: ObjectAddress, document: Buffer): Promise<ObjectAddress | undefined>;
}

/** Tells other systems what happened. */
export type Publish = (type: string, detail: object) => Promise<void>;

/** Has a queue deliver a message again after a pause. */
export type Postpone = (receiptHandle: string, seconds: number) => Promise<void>;
