import { distinct, groupsOf } from '../../../base/collections.js';
import type { Store } from '../../../base/storage-ports.js';
import { joined } from '../../../base/wording.js';
import type { OpenBundle } from '../../../bundle/open-bundle.js';
import type { ResponseQuery } from '../../../format/generated/types.js';
import { MEMBERS } from '../../../format/members.js';
import { comparedFilings, statedReasons } from '../../../questions/diff/compared-filings.js';
import { figureChanges } from '../../../questions/diff/figure-changes.js';
import { type Both, both } from '../../../questions/diff/table-change.js';
import { Citations } from '../citations.js';
import type { Letter, Point } from '../letter.js';
import { comparedFigures } from './compared-figure.js';
import { figureViews } from './figure.js';
import { filingPoints, filingsView, reasonsView, sidesOf } from './filings.js';

function subjectOf({ isResubmission, earlier, later }: ReturnType<typeof filingsView>): string {
  return isResubmission
    ? `Changes in the resubmission of our ${later.report} as at ${later.date}`
    : `Movements in our ${later.report} between ${earlier.date} and ${later.date}`;
}

/** A point that several figures share stands once, with all their numbers. */
function merged(points: readonly Point[]): Point[] {
  const alike = groupsOf(points, ({ owner, text, action }) => JSON.stringify([owner, text, action]));
  return [...alike.values()].map((own) => ({
    ...own[0],
    about: joined(distinct(own.map(({ about }) => about))) || null,
  }));
}

/**
 * The letter on why some figures changed between two filings, which may be named in either order. It says what
 * differs behind each figure, and keeps the bank's stated reason apart from that.
 */
export async function changeLetter(
  bundles: Both<OpenBundle>,
  queries: readonly ResponseQuery[],
  archive?: Store,
): Promise<Letter> {
  const citations = new Citations();
  const sides = await sidesOf(await comparedFilings(bundles, archive), citations);
  const points = filingPoints(sides);
  const changes = await figureChanges(
    both(sides, ({ bundle }) => bundle),
    queries,
  );
  const { figures, screen } = await comparedFigures(changes, sides, points);
  const filings = filingsView(sides);
  const views = figureViews(figures);
  const reasons = await reasonsView(await statedReasons(sides, archive), screen, { citations, points });
  const otherTaxonomy = changes.some(({ change }) => change?.also_changed.includes('taxonomy') && !change.redefined);
  const view = {
    ...filings,
    several: figures.length > 1,
    figures: views,
    hasChange: views.some(({ movement }) => !movement.is.same),
    reasons: filings.isResubmission ? reasons : reasons.filter(({ text }) => text),
    otherTaxonomy: otherTaxonomy && sides.map(({ cite }) => cite(MEMBERS.summary)).join(''),
  };
  const templates = { body: 'reply/change/letter', annex: 'reply/change/annex' };
  return { subject: subjectOf(filings), templates, view, points: merged(points), citations };
}
