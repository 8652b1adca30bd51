import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type EvidenceSet, filesOf, filingOf, statedSeries } from '../../evidence/evidence-set.js';
import type { Filing, FilingContent } from '../../evidence/filing/filing.js';
import { identify, nameFindings, seriesFindings } from '../../evidence/filing/identify.js';
import { openFiling } from '../../evidence/filing/open-filing.js';
import type { Mapping } from '../../evidence/mapping/read-mapping.js';
import type { Series } from '../../format/bundle-info.js';
import type { FilingSummary, StoredNames } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { mergeRemarks, type Remarks } from '../../format/notices.js';
import { parseConforming } from '../../format/schemas.js';
import type { FactSpool } from './fact-spool.js';
import { unmappedGaps, unplacedGaps } from './kind-remarks.js';
import { type MappedKind, MappingSink } from './mapped-kinds.js';
import { markStrayEntries } from './stray-entries.js';

export interface FiledFacts extends Remarks {
  series: Series;
  filing: FilingSummary;
  /** The remarks that concern the filing as a whole, and so every answer from it. */
  ofWhole: Remarks;
  count: number;
  kinds: MappedKind[];
  spool: FactSpool;
  names: StoredNames | undefined;
}

/** Reads the whole filing once: places, maps and sorts its facts, and accounts for those it cannot. */
export async function readFacts(
  { folder, collection }: EvidenceSet,
  mapping: Mapping,
  spool: FactSpool,
): Promise<FiledFacts> {
  const { name, member, original_sha256: sha256 } = filingOf(collection);
  const stated = statedSeries(collection.statements);
  const taxonomy =
    filesOf(collection, 'taxonomy').length > 0
      ? parseConforming('taxonomy', await readFile(join(folder, MEMBERS.taxonomy)), MEMBERS.taxonomy)
      : null;
  const sink = new MappingSink(mapping.entries, spool, taxonomy);
  const filing: Filing = await openFiling(join(folder, member), name);
  const content: FilingContent = await filing.read(taxonomy, stated, sink).finally(filing.close);
  const series = identify(filing, content, stated);
  const { kinds } = sink;
  if (taxonomy) markStrayEntries(kinds, mapping.entries, taxonomy);
  const gaps = [
    ...(taxonomy ? unplacedGaps(kinds, taxonomy.missing) : []),
    ...(filesOf(collection, 'mapping').length > 0 ? unmappedGaps(kinds) : []),
  ];
  return {
    series,
    filing: {
      name,
      member,
      sha256,
      format: filing.format,
      entry_point: filing.entryPoint,
      module_version: taxonomy?.module_version ?? null,
      filing_indicators: Object.fromEntries(content.indicators),
    },
    count: content.facts,
    kinds,
    spool,
    names: taxonomy?.names,
    ofWhole: mergeRemarks([
      content,
      { findings: [...nameFindings(name, series), ...seriesFindings(name, content, series)] },
    ]),
    gaps,
    findings: [],
  };
}
