import { distinct, groupsOf } from '../../base/collections.js';
import { withoutCredentials } from '../../base/credentials.js';
import { shortInstant } from '../../base/time.js';
import type { Collection } from '../../format/generated/types.js';
import { type Gap, gap } from '../../format/notices.js';
import { EARLIER, type LineageNode } from './graph.js';

/** Whether a table that runs write may hold rows from before this time. */
function reachesBack({ write, keeping, inputs }: LineageNode, since: string): boolean {
  if (!write) return false;
  return write.run.startedAt < since || (keeping !== 'replaces' && !inputs.get(EARLIER)?.write);
}

/** A gap for each table that an unread event may have changed. Every event was read from `since`, if it is given. */
export function unreadEventGaps(nodes: readonly LineageNode[], since: string | undefined): Gap[] {
  const doubted = since ? nodes.filter((node) => reachesBack(node, since)) : nodes;
  const unread = since ? `those before ${shortInstant(since)}` : 'them';
  return distinct(doubted.map(({ table }) => table)).map((table) => {
    const message = `Marquez held too many events to read all of ${unread}. A write to ${table} may be missing from the trace.`;
    const remedy = "Name all the pipeline's events under `lineage.events` in a supplement.";
    return gap('SERVER_READ_IN_PART', table, message, remedy);
  });
}

/** Those gaps, as collection left them for the build. */
export function storedUnreadGaps({ gaps }: Collection): Gap[] {
  return gaps.flatMap((stored) => (stored.gap.code === 'SERVER_READ_IN_PART' ? stored.gap : []));
}

/** Puts each gap on its table, so that no trace through that table is `traced`. */
export function noteUnread(nodes: readonly LineageNode[], gaps: readonly Gap[]): void {
  const byTable = groupsOf(gaps, ({ subject }) => subject);
  for (const node of nodes) node.gaps.push(...(byTable.get(withoutCredentials(node.table)) ?? []));
}
