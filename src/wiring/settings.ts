import type { EngineLimits } from '../adapters/duckdb.js';
import type { HttpOptions } from '../adapters/http-json.js';
import type { AccessSettings, CatalogSettings, EvidenceKind } from '../format/generated/types.js';

export type ServerAccess = HttpOptions;

/** Everything that is the bank's and not the submission's. None of it ever comes from a request. */
export interface Settings {
  /** A folder or `s3://bucket/prefix`. */
  archive?: string;
  /** For the source data: a folder or `s3://bucket/prefix`. */
  annex?: string;
  engineLimits?: Partial<EngineLimits>;
  /** A PEM file or `kms:ID`. */
  signingKey?: string;
  /** Files of public keys, or fingerprints. */
  trust?: readonly string[];
  timestampUrl?: string;
  timestampRoots?: readonly string[];
  requiredEvidence?: EvidenceKind[];
  marquez?: ServerAccess;
  openMetadata?: ServerAccess;
  catalog?: CatalogSettings;
  access?: AccessSettings;
}
