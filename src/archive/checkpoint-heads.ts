import { compareText } from '../base/json.js';
import { distinctProblems, type Problem } from '../bundle/problems.js';
import type { Checkpoint } from '../format/generated/types.js';
import type { Link } from './chain.js';
import { type Head, headLoss, headsIn } from './checkpoint-rules.js';
import { brokenLink, type Holdings, hold, holes } from './holdings.js';
import { folderOf, isBundleKey, parseKey } from './keys.js';

type Listed = Required<Pick<Checkpoint, 'series' | 'extracts'>>;

function listed(heads: readonly Head[]): Listed {
  const lists: Listed = { series: [], extracts: [] };
  for (const { folder, series, version, id } of heads.toSorted((a, b) => compareText(a.folder, b.folder))) {
    const place = { module: series.module, reference_date: series.referenceDate };
    if (isBundleKey(folder)) lists.series.push({ ...place, version, bundle_id: id });
    else lists.extracts.push({ ...place, number: version, extract_id: id });
  }
  return lists;
}

/**
 * Each chain's highest version that can be read. `unread` are the keys of those that cannot.
 * A head that was lost or damaged stays listed, or the next checkpoint would cover that up.
 */
export function headsOf(
  links: readonly Link[],
  unread: readonly string[],
  last: Checkpoint | undefined,
): { heads: Listed; losses: Problem[] } {
  const holdings: Holdings = new Map();
  for (const slot of unread.map(parseKey)) if (slot) hold(holdings, slot.folder, slot.version, null);
  const heads = new Map<string, Head>();
  const brokenLinks: Problem[] = [];
  for (const { id, info } of links.toSorted((a, b) => a.info.version - b.info.version)) {
    if (info.kind === 'checkpoint') continue;
    const { series, version, previous } = info;
    const folder = folderOf(info);
    hold(holdings, folder, version, id);
    heads.set(folder, { folder, series, version, id });
    brokenLinks.push(...brokenLink(holdings, folder, version, previous));
  }
  const lostHeads =
    last &&
    headsIn(last).flatMap((head) => {
      const loss = headLoss(holdings, last, head);
      if (loss.length > 0 || head.version > (heads.get(head.folder)?.version ?? 0)) heads.set(head.folder, head);
      return loss;
    });
  return {
    heads: listed([...heads.values()]),
    losses: distinctProblems([...(lostHeads ?? []), ...holes(holdings), ...brokenLinks]),
  };
}
