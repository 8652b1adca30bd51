import { listRegister, type RegisterEntry, referenceOf } from '../../archive/register.js';
import { bundleOptions, diffView } from '../../views/portal/diff-view.js';
import { link } from '../../views/portal/link.js';
import { headingView } from '../../views/portal/register-view.js';
import { diffPage } from '../answers/diff.js';
import type { Route } from '../route.js';
import { page, pagerView } from './page.js';

const CHANGES_A_PAGE = 100;

/** The version before, or else the current one of the date before. */
function predecessor(entries: readonly RegisterEntry[], { info }: RegisterEntry): RegisterEntry | undefined {
  return (
    entries.find(({ id }) => id === info.previous) ??
    entries.findLast((entry) => entry.current && entry.info.series.referenceDate < info.series.referenceDate)
  );
}

export const DIFF_PAGE: Route = {
  path: '/diff',
  required: ['after'],
  optional: ['before', 'cursor'],
  async answer({ archive, given, open, person }) {
    const after = await open(given.one('after'));
    const { entity, module } = after.entry.info.series;
    const related = await listRegister(archive, { entity, module });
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
        before: bundleOptions(related, before?.entry),
        after: bundleOptions(related, after.entry),
        result: found ? diffView(found.diff, sides) : null,
        pager: pagerView(given, found?.next ?? null, '/diff', sides),
      },
    );
  },
};
