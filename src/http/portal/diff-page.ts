import { failureOf } from '../../archive/damage.js';
import { bagName, partsOf } from '../../archive/keys.js';
import { listSoundSeries, type RegisterEntry, referenceOf, type SoundRegister } from '../../archive/register.js';
import { joined, keyPairs, keysText } from '../../base/wording.js';
import { seriesName } from '../../format/bundle-info.js';
import { parseWhere } from '../../questions/trace/where.js';
import { TouchedCells } from '../../views/diff-differences.js';
import { diffExport } from '../../views/export/diff-export.js';
import { bundleOptions, differencesView, diffView, runsBackwards } from '../../views/portal/diff-view.js';
import { link } from '../../views/portal/link.js';
import { headingView } from '../../views/portal/register-view.js';
import { readChanges, referredTo, withDiff } from '../answers/diff.js';
import type { Given } from '../parameters.js';
import type { Route } from '../route.js';
import { exportFile, exportLinks } from './export-file.js';
import { page, pagerView } from './page.js';

const CHANGES_A_PAGE = 100;
const FILTERS = ['search', 'cell', 'where'] as const;

/** The filing that this one replaced, or else the current one of the date before, or else the version it supplements. */
function predecessor({ entries, problems }: SoundRegister, entry: RegisterEntry): RegisterEntry | undefined {
  const { series, supplements } = entry.info;
  const date = series.referenceDate;
  const version = (wanted: number | null | undefined) =>
    entries.find(({ info }) => seriesName(info.series) === seriesName(series) && info.version === wanted);
  const found =
    version(entry.replaces) ?? entries.findLast((one) => one.current && one.info.series.referenceDate < date);
  // An older date must not stand in for one that cannot be read.
  const passedOver = problems.filter(({ subject }) => {
    const unread = partsOf(subject).date;
    return unread < date && unread > (found?.info.series.referenceDate ?? '');
  });
  if (passedOver.length > 0) throw failureOf(passedOver);
  return found ?? version(supplements?.version);
}

function filterOf(given: Given) {
  const search = given.maybe('search');
  const cell = given.maybe('cell');
  const where = parseWhere(given.all('where'));
  return {
    wanted: { search, fact: cell ? { text: cell, where } : undefined },
    query: { search, cell, where: keyPairs(where) },
    text: joined([cell, keysText(where), search && `“${search}”`], ' · '),
  };
}

export const DIFF_PAGE: Route = {
  path: '/diff',
  required: ['after'],
  optional: ['before', ...FILTERS, 'cursor'],
  repeated: ['where'],
  async answer(question) {
    const { archive, given, open, person } = question;
    const filter = filterOf(given);
    const after = await open(given.one('after'));
    const { entity, module } = after.entry.info.series;
    const related = await listSoundSeries(archive, { entity, module });
    const named = given.maybe('before');
    const usual = named ? undefined : predecessor(related, after.entry);
    if (usual)
      return {
        redirect: link('/diff', { before: referenceOf(usual), after: referenceOf(after.entry), ...filter.query }),
      };
    const before = named ? await open(named) : undefined;
    const paging = { cursor: given.maybe('cursor'), limit: CHANGES_A_PAGE };
    // What lies behind the changes is summed up on the first page.
    const touched = paging.cursor ? undefined : new TouchedCells();
    const asked = before && { before: before.bundle, after: after.bundle, ...filter.wanted };
    const found = asked && (await readChanges(question, asked, paging, touched));
    const sides = { before: before ? referenceOf(before.entry) : '', after: referenceOf(after.entry) };
    const query = { ...sides, ...filter.query };
    return page(
      'diff',
      { title: 'Compare', person },
      {
        heading: headingView(after.entry),
        before: bundleOptions(related.entries, before?.entry),
        after: bundleOptions(related.entries, after.entry),
        sides,
        filter: {
          ...filter.query,
          search: filter.query.search ?? '',
          text: filter.text,
          allHref: link('/diff', sides),
        },
        swapHref:
          before &&
          runsBackwards(before.entry, after.entry) &&
          link('/diff', { ...query, before: sides.after, after: sides.before }),
        differences: found && touched && differencesView(found.diff, touched),
        result: before && found ? diffView(referredTo(found.diff), { before: before.entry, after: after.entry }) : null,
        exports: exportLinks('/diff/export', query),
        pager: pagerView(given, found?.next ?? null, '/diff', query, '#changes'),
      },
    );
  },
};

export const DIFF_EXPORT: Route = {
  path: '/diff/export',
  required: ['before', 'after'],
  optional: [...FILTERS, 'as'],
  repeated: ['where'],
  async answer(question) {
    const { given, open } = question;
    const { wanted, text } = filterOf(given);
    const { bundle: before } = await open(given.one('before'));
    const { bundle: after } = await open(given.one('after'));
    const since = `${before.info.series.referenceDate}_v${before.info.version}`;
    const name = `${text ? 'some_changes' : 'changes'}_${bagName(after.info)}_since_${since}`;
    return withDiff(question, { before, after, ...wanted }, (diff) => exportFile(given, name, diffExport(diff)));
  },
};
