import { remembered } from '../../base/collections.js';
import { statedSeries } from '../../evidence/evidence-set.js';
import type { Filing, Placement } from '../../evidence/filing/filing.js';
import { identify } from '../../evidence/filing/identify.js';
import type { AppliedEntry } from '../../evidence/mapping/mapping.js';
import { mappingMatcher } from '../../evidence/mapping/match-mapping.js';
import { storedMapping } from '../../evidence/mapping/source.js';
import type { FilingPreview } from '../../evidence/source.js';
import type { Keys, Statements } from '../../format/generated/types.js';
import { parseConforming } from '../../format/schemas.js';
import type { Gathering } from './gathering.js';

async function readPreview(filing: Filing, statements: Statements, gathering: Gathering): Promise<FilingPreview> {
  const [extract] = await gathering.sources('taxonomy');
  const taxonomy = extract ? parseConforming('taxonomy', extract.bytes, extract.member) : null;
  // In a supplement, the earlier mapping is still listed before the one that replaces it.
  const matcher = mappingMatcher(storedMapping((await gathering.sources('mapping')).slice(-1)).entries);
  const matchers = new Map<Placement, ReturnType<typeof matcher>>();
  const entries = new Set<AppliedEntry>();
  const keyNames = new Set<string>();
  function add(placement: Placement, keys: Keys): void {
    const match = remembered(matchers, placement, () => {
      for (const name of Object.keys(placement.kind.dimensions)) keyNames.add(name);
      return matcher(placement.kind);
    });
    const { entry } = match(keys);
    if (entry) entries.add(entry);
    for (const name in keys) keyNames.add(name);
  }
  const stated = statedSeries(statements);
  const content = await filing.read(taxonomy, stated, { add, restart: () => entries.clear() });
  return { series: identify(filing, content, stated), entries: [...entries], keyNames };
}

/**
 * Reads the filing's facts when that is first asked for, which must be after its taxonomy and mapping are taken.
 * The build reads them again, so a step asks only where it cannot do without.
 */
export function filingPreview(filing: Filing, statements: Statements, gathering: Gathering) {
  let preview: Promise<FilingPreview> | undefined;
  return (): Promise<FilingPreview> => {
    preview ??= readPreview(filing, statements, gathering);
    return preview;
  };
}
