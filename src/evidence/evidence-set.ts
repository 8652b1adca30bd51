import { EvidenceError } from '../base/errors.js';
import type { Series } from '../format/bundle-info.js';
import type { CollectedFile, Collection, SourceRole, Statements } from '../format/generated/types.js';
import type { SqlParserLoader } from './lineage/sql/statement.js';
import type { Mapping } from './mapping/mapping.js';

/** The screened bytes that go into a bundle, in a folder laid out as the bundle is. A build sees nothing else. */
export interface EvidenceSet {
  folder: string;
  collection: Collection;
  /** The collector's, so that a build in the same process parses no SQL again. */
  loadParser?: SqlParserLoader;
  /** As the collector read it from the stored bytes, for the same reason. */
  mapping?: Mapping;
}

/** The folder of an evidence set that holds the source data by hash. Nothing in it is sealed. */
export const UNSEALED = 'unsealed';

export function filesOf({ files }: Pick<Collection, 'files'>, role: SourceRole): CollectedFile[] {
  return files.filter((file) => file.role === role);
}

export function filingOf(collection: Pick<Collection, 'files'>): CollectedFile & { original_sha256: string } {
  const [filing] = filesOf(collection, 'filing');
  if (!filing?.original_sha256) throw new EvidenceError('INTERNAL', 'The collected evidence holds no filing.');
  return { ...filing, original_sha256: filing.original_sha256 };
}

export function statedSeries({ entity, module, reference_date }: Statements): Partial<Series> {
  return { entity: entity ?? undefined, module: module ?? undefined, referenceDate: reference_date ?? undefined };
}
