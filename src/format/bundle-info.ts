/** The newest bundle format that this release reads, and the one it writes. */
export const FORMAT_VERSION = 2;

export interface Series {
  entity: string;
  module: string;
  referenceDate: string;
}

/** The values of `Evidence-Kind` that this release reads. */
export const BAG_KINDS = ['submission', 'resubmission', 'supplement', 'checkpoint', 'extract'] as const;

export type BundleKind = Exclude<(typeof BAG_KINDS)[number], 'checkpoint' | 'extract'>;
export type BundleStatus = 'complete' | 'partial';

/** What every sealed bag says of itself. */
export interface SealInfo {
  format: number;
  version: number;
  /** The id of the version before; null in version 1. */
  previous: string | null;
  /** By the packager's own clock. */
  sealedAt: string;
  keyFingerprint: string;
  toolVersion: string;
  timestampRequired: boolean;
}

/** The content of a bundle's `bag-info.txt`. */
export interface BundleInfo extends SealInfo {
  kind: BundleKind;
  series: Series;
  submissionId: string;
  requestDigest: string;
  filingSha256: string;
  submittedAt: string;
  submittedAtAssumed: boolean;
  supplements: { version: number; id: string } | null;
  /** A later release may have sealed another value. Only `complete` is good. */
  status: BundleStatus;
}

export interface CheckpointInfo extends SealInfo {
  kind: 'checkpoint';
  entity: string;
}

/** Its `version` is its number among the extracts that an archive records for the series. */
export interface ExtractInfo extends SealInfo {
  kind: 'extract';
  series: Series;
  /** The bundle that it was cut from. */
  original: { version: number; id: string };
  /** False if it was sealed for no archive. It then has the number 1, and is in no chain. */
  recorded: boolean;
}

export type BagInfo = BundleInfo | CheckpointInfo | ExtractInfo;

export function isBundle(info: BagInfo): info is BundleInfo {
  return info.kind !== 'checkpoint' && info.kind !== 'extract';
}

/** `ENTITY/MODULE/DATE`, as people type it. */
export function seriesName(series: Series): string {
  return `${series.entity}/${series.module}/${series.referenceDate}`;
}

/** `ENTITY/MODULE/DATE@VERSION`, as people type it. */
export function versionName(series: Series, version: number): string {
  return `${seriesName(series)}@${version}`;
}

/** Release 0.1.0, which wrote format 1, said `traced` of some paths that lacked a source or named a false one. */
export function lineageCaveat({ format, toolVersion }: Pick<SealInfo, 'format' | 'toolVersion'>): string | null {
  if (format > 1) return null;
  return `Release ${toolVersion} sealed this bundle, and judged its lineage by looser rules: a figure that it calls traced may lack a source or name a false one. A supplement with the pipeline's events will judge it again.`;
}
