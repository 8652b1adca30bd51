/** One file or object that is read in parts. Every read sees the same object version. */
export interface ByteRanges {
  /** An absolute path or an s3:// URL. */
  readonly location: string;
  /** The last `length` bytes, or all if there are fewer, and the size of the whole. */
  tail(length: number): Promise<{ size: number; bytes: Uint8Array }>;
  /** The bytes from `start` up to but not including `end`, in one request. */
  stream(start: number, end: number): AsyncIterable<Uint8Array>;
}

/** One object version. `versionId` is null where the store keeps no versions. */
export interface StoredObject {
  key: string;
  versionId: string | null;
  /** False if a later write or a delete marker covers it. */
  visible: boolean;
}

/** All that a store remembers of one key. */
export interface KeyHistory {
  key: string;
  /** Oldest first. An untouched key has exactly one. */
  objects: StoredObject[];
  deleteMarkers: number;
}

/** Where bundles are kept. It cannot overwrite or delete. Failures are STORAGE_UNAVAILABLE. */
export interface Store {
  /** An absolute path or an s3:// URL. */
  readonly location: string;
  /** Every key under a folder (empty, or ending in `/`), sorted. */
  list(folder: string): Promise<KeyHistory[]>;
  /** Stores a file under a key that is free. After a failure the write may or may not have landed. */
  create(key: string, file: string): Promise<'created' | 'taken'>;
  ranges(object: StoredObject): ByteRanges;
  /** Finishes what interrupted writes left in a folder, where a store's writes take several steps. */
  recover?(folder: string): Promise<void>;
}

/** An ECDSA P-256 key. Failures are KEY_INVALID or SIGNING_UNAVAILABLE. */
export interface Signer {
  /** SubjectPublicKeyInfo in DER. */
  publicKey(): Promise<Uint8Array>;
  /** A DER signature over the SHA-256 of `message`. */
  sign(message: Uint8Array): Promise<Uint8Array>;
}

/** An RFC 3161 authority. Failures are TIMESTAMP_UNAVAILABLE. */
export interface Timestamper {
  /** A granted TimeStampResp in DER over the SHA-256 of `message`. */
  stamp(message: Uint8Array): Promise<Uint8Array>;
}
