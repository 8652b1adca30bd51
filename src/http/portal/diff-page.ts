import { failureOf } from '../../archive/damage.js';
import { partsOf } from '../../archive/keys.js';
import { listSoundSeries, type RegisterEntry, referenceOf, type SoundRegister } from '../../archive/register.js';
import { bundleOptions, diffView } from '../../views/portal/diff-view.js';
import { link } from '../../views/portal/link.js';
import { headingView } from '../../views/portal/register-view.js';
import { diffPage } from '../answers/diff.js';
import type { Route } from '../route.js';
import { page, pagerView } from './page.js';

const CHANGES_A_PAGE = 100;

/** The version before, or else the current one of the date before. */
function predecessor({ entries, problems }: SoundRegister, { info }: RegisterEntry): RegisterEntry | undefined {
  const date = info.series.referenceDate;
  const found =
    entries.find(({ id }) => id === info.previous) ??
    entries.findLast((entry) => entry.current && entry.info.series.referenceDate < date);
  // An older date must not stand in for one that cannot be read.
  const passedOver = problems.filter(({ subject }) => {
    const unread = partsOf(subject).date;
    return unread < date && unread > (found?.info.series.referenceDate ?? '');
  });
  if (passedOver.length > 0) throw failureOf(passedOver);
  return found;
}

export const DIFF_PAGE: Route = {
  path: '/diff',
  required: ['after'],
  optional: ['before', 'cursor'],
  async answer({ archive, given, open, person }) {
    const after = await open(given.one('after'));
    const { entity, module } = after.entry.info.series;
    const related = await listSoundSeries(archive, { entity, module });
    const named = given.maybe('before');
    const usual = named ? undefined : predecessor(related, after.entry);
    if (usual) return { redirect: link('/diff', { before: referenceOf(usual), after: referenceOf(after.entry) }) };
    const before = named ? await open(named) : undefined;
    const paging = { cursor: given.maybe('cursor'), limit: CHANGES_A_PAGE };
    const found = before && (await diffPage(before.bundle, after.bundle, paging));
    const sides = { before: before ? referenceOf(before.entry) : '', after: referenceOf(after.entry) };
    return page(
      'diff',
      { title: 'Compare', person },
      {
        heading: headingView(after.entry),
        before: bundleOptions(related.entries, before?.entry),
        after: bundleOptions(related.entries, after.entry),
        result: found ? diffView(found.diff, sides) : null,
        pager: pagerView(given, found?.next ?? null, '/diff', sides),
      },
    );
  },
};
