import type { EvidenceKind, SourceRole } from '../format/generated/types.js';
import { ADJUSTMENTS } from './adjustments/source.js';
import { GLOSSARY } from './catalog/source.js';
import { VALIDATION } from './checks/source.js';
import { DBT } from './dbt/source.js';
import { FILING } from './filing/source.js';
import type { InputRef, Inputs, OnSkipped } from './input-ports.js';
import { LINEAGE } from './lineage/source.js';
import { MAPPING } from './mapping/source.js';
import { MART_VALUES } from './marts/source.js';
import { POLICIES } from './policies/source.js';
import { RECONCILIATIONS } from './reconciliations/source.js';
import { RUN_LOG } from './run-log/source.js';
import { APPROVALS, ATTACHMENTS, RECEIPT } from './sign-off/source.js';
import type { EvidenceSource, Listing } from './source.js';
import { SOURCE_DATA } from './source-data/source.js';
import { TAXONOMY } from './taxonomy/source.js';

/** The kinds of evidence that come as files. */
export type FileRole = Exclude<SourceRole, 'request'>;

type Table = Record<FileRole, EvidenceSource> & Record<EvidenceKind, EvidenceSource & { listing: Listing }>;

/**
 * Every kind of evidence, in the order of collection. Collection, supplements, the upload to the inbox and the
 * "supplied" states all work from this table. The compiler checks that it has each kind that the schemas name.
 */
export const SOURCES = {
  filing: FILING,
  taxonomy: TAXONOMY,
  mapping: MAPPING,
  mart_values: MART_VALUES,
  adjustments: ADJUSTMENTS,
  reconciliations: RECONCILIATIONS,
  run_log: RUN_LOG,
  validation: VALIDATION,
  glossary: GLOSSARY,
  policies: POLICIES,
  approvals: APPROVALS,
  receipt: RECEIPT,
  attachments: ATTACHMENTS,
  source_data: SOURCE_DATA,
  dbt: DBT,
  lineage: LINEAGE,
} satisfies Table;

const ALL = Object.entries<EvidenceSource>(SOURCES);

export const FILE_SOURCES = ALL.filter(([role]) => role !== 'approvals') as [FileRole, EvidenceSource][];

/** The files that a path of a request stands for, less those of a folder that its kind has no use for. */
export async function findNeeded(
  role: SourceRole,
  reference: string,
  inputs: Inputs,
  onSkipped: OnSkipped,
): Promise<InputRef[]> {
  const source: EvidenceSource | undefined = role === 'request' ? undefined : SOURCES[role];
  const isNeeded = ({ name }: { name: string }): boolean => !name.includes('/') || (source?.needs?.(name) ?? true);
  const files = await inputs.find(reference, (skipped) => {
    if (skipped.reason === 'folder' || isNeeded(skipped)) onSkipped(skipped);
  });
  return files.filter(isNeeded);
}

/** The kinds that a bundle's summary lists, in its order. */
export const LISTED_SOURCES = ALL.flatMap(([kind, { listing, isStated }]) =>
  listing ? { kind: kind as EvidenceKind, listing, isStated } : [],
).sort((a, b) => a.listing.position - b.listing.position);

/** What each kind's `read` gives, under the kind's name. */
export type ReadSources = {
  [Role in FileRole as (typeof SOURCES)[Role] extends { read: unknown }
    ? Role
    : never]: (typeof SOURCES)[Role] extends {
    read(...args: never): infer Evidence;
  }
    ? Evidence
    : never;
};
