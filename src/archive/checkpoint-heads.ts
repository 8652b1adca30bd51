import { compareText } from '../base/json.js';
import { distinctProblems, type Problem } from '../bundle/problems.js';
import type { Checkpoint, CheckpointHead } from '../format/generated/types.js';
import type { Link } from './chain.js';
import { headFolder, headLoss } from './checkpoint-rules.js';
import { brokenLink, type Holdings, hold, holes } from './holdings.js';
import { parseKey, seriesFolder } from './keys.js';

/**
 * Each series' highest version that can be read. `unread` are the keys of those that cannot.
 * A head that was lost or damaged stays listed, or the next checkpoint would cover that up.
 */
export function headsOf(
  links: readonly Link[],
  unread: readonly string[],
  last: Checkpoint | undefined,
): { heads: CheckpointHead[]; losses: Problem[] } {
  const holdings: Holdings = new Map();
  for (const slot of unread.map(parseKey)) if (slot) hold(holdings, slot.folder, slot.version, null);
  const heads = new Map<string, CheckpointHead>();
  const brokenLinks: Problem[] = [];
  for (const { id, info } of links.toSorted((a, b) => a.info.version - b.info.version)) {
    if (info.kind === 'checkpoint') continue;
    const { series, version, previous } = info;
    const folder = seriesFolder(series);
    hold(holdings, folder, version, id);
    heads.set(folder, { module: series.module, reference_date: series.referenceDate, version, bundle_id: id });
    brokenLinks.push(...brokenLink(holdings, folder, version, previous));
  }
  const lostHeads = last?.series.flatMap((head) => {
    const folder = headFolder(last.entity, head);
    const loss = headLoss(holdings, last, head);
    // Keys that a later release added to the head are not sealed again.
    const { module, reference_date, version, bundle_id } = head;
    if (loss.length > 0 || version > (heads.get(folder)?.version ?? 0))
      heads.set(folder, { module, reference_date, version, bundle_id });
    return loss;
  });
  return {
    heads: [...heads].sort(([a], [b]) => compareText(a, b)).map(([, head]) => head),
    losses: distinctProblems([...(lostHeads ?? []), ...holes(holdings), ...brokenLinks]),
  };
}
