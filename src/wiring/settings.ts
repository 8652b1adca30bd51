import type { AccessSettings, CatalogSettings, EvidenceKind } from '../model/generated/types.js';

export interface ServerAccess {
  url: string;
  headers?: Record<string, string>;
  /** PEM certificates to trust beside the usual ones. */
  ca?: string;
  timeoutSeconds?: number;
  deadlineSeconds?: number;
  retries?: number;
}

/** Everything that is the bank's and not the submission's. None of it ever comes from a request. */
export interface Settings {
  /** A folder or `s3://bucket/prefix`. */
  archive?: string;
  /** A PEM file or `kms:ID`. */
  signingKey?: string;
  /** Files of public keys, or fingerprints. */
  trust?: string[];
  timestampUrl?: string;
  timestampRoots?: string[];
  requiredEvidence?: EvidenceKind[];
  marquez?: ServerAccess;
  openMetadata?: ServerAccess;
  catalog?: CatalogSettings;
  access?: AccessSettings;
}
