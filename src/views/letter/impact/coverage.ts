import { partsOf } from '../../../archive/keys.js';
import { distinct, distinctValues, groupsOf } from '../../../base/collections.js';
import { compareText } from '../../../base/json.js';
import { capitalised, counted, present } from '../../../base/wording.js';
import type { Impact } from '../../../format/generated/types.js';
import { submissionDate } from '../filing-names.js';
import { entityText, inWords, longDate, reportName, reportText } from '../prose.js';
import { type Filing, hasOutcome } from './searched-filings.js';

export type Report = [Filing, ...Filing[]];

/** `Own funds` */
export const shortName = (module: string): string => capitalised(reportName(module).replace(/ report$/, ''));

/** `31 March 2026 to 30 June 2026` */
export function periodText(reports: readonly Report[]): string {
  const dates = reports.map(([{ info }]) => info.series.referenceDate).sort(compareText);
  return distinct(present(dates[0], dates.at(-1)))
    .map(longDate)
    .join(' to ');
}

export const isWithin = ([{ lookBack }]: Report): boolean => lookBack?.within === true;

/** One row for each entity's reports of one kind. */
export function kindsView(reports: readonly Report[]) {
  const kinds = groupsOf(reports, ([{ info }]) => `${info.series.entity}\0${info.series.module}`);
  return [...kinds.values()].map((own) => {
    const [[{ info, lookBack }]] = own;
    const affected = own.filter(hasOutcome('depends'));
    return {
      entity: entityText(info.series.entity),
      report: shortName(info.series.module),
      searched: own.length,
      affected: affected.length,
      affectedPeriod: periodText(affected),
      within: affected.filter(isWithin).length,
      latest: lookBack && longDate(lookBack.latest),
    };
  });
}

/** The filings that the letter does not list, each with the identifier of the bundle that shows no dependence. */
export function clearView(reports: readonly Report[]) {
  return reports.flat().map(({ id, info }) => ({
    entity: entityText(info.series.entity),
    report: shortName(info.series.module),
    date: longDate(info.series.referenceDate),
    submitted: submissionDate(info),
    id,
  }));
}

function limitsOf({ entity, module, from, to }: Impact['query']): string {
  const dates = present(from && `from ${longDate(from)}`, to && `up to ${longDate(to)}`);
  return inWords(
    present(
      entity && `the entity with ${entityText(entity)}`,
      module && `the ${reportName(module)}`,
      dates.length > 0 && `reference dates ${dates.join(' ')}`,
    ),
  );
}

/** What was searched, and which reports could not be. */
export function coverageView({ query, problems = [] }: Impact, reports: readonly Report[]) {
  const entities = distinct(reports.map(([{ info }]) => entityText(info.series.entity)));
  const unread = distinctValues(problems.map(({ subject }) => partsOf(subject))).map(({ entity, module, date }) => ({
    report: reportText({ module, reference_date: date }),
    entity: entityText(entity),
  }));
  const latest = distinct(reports.flatMap(([{ lookBack }]) => lookBack?.latest ?? []));
  return {
    reports: counted(reports.length, 'report'),
    isOne: reports.length === 1,
    period: periodText(reports),
    isOneDate: new Set(reports.map(([{ info }]) => info.series.referenceDate)).size === 1,
    entity: entities.length === 1 ? entities[0] : null,
    entities: entities.length,
    limits: limitsOf(query),
    unread,
    hasLookBack: latest.length > 0,
    latest: latest.length === 1 && latest.map(longDate).join(),
  };
}
