import { bySubmission, type RegisterEntry, referenceOf } from '../../archive/register.js';
import { groupsOf } from '../../base/collections.js';
import { capitalised, joined } from '../../base/wording.js';
import type { ApiScope } from '../../format/generated/types.js';
import { moduleText } from '../../format/module-names.js';
import { clockTime } from '../display.js';
import { standingOf, status, statusFor } from '../statuses.js';
import { link } from './link.js';

// Neither is green: a bundle without gaps can still have findings.
const COMPLETENESS = { complete: status('none', 'No gaps'), partial: status('warn', 'Has gaps') };

/** For `portal/heading`: which bundle a page is about. Its links name the version, so they keep their meaning. */
export function headingView(entry: RegisterEntry) {
  const { kind, replaces, info } = entry;
  const { series, version, submittedAt, submittedAtAssumed } = info;
  const reference = referenceOf(entry);
  return {
    ...series,
    version,
    kind,
    replaces,
    moduleTitle: moduleText(series.module),
    supplements: entry.info.supplements?.version ?? null,
    standing: standingOf(entry.current, kind),
    reference,
    id: entry.id,
    name: `${moduleText(series.module)} ${series.referenceDate}, version ${version}`,
    submitted: joined([clockTime(submittedAt), submittedAtAssumed && '(assumed)'], ' '),
    href: link('/bundle', { bundle: reference }),
    entityHref: link('/', { entity: series.entity }),
    currentHref: !entry.current && link('/bundle', { bundle: reference.replace(/@\d+$/, '') }),
  };
}

function versionRow(entry: RegisterEntry) {
  const heading = headingView(entry);
  return {
    ...heading,
    kind: capitalised(entry.kind),
    current: entry.current,
    standing: capitalised(heading.standing),
    evidence: statusFor(COMPLETENESS, entry.info.status),
    compareHref: link('/diff', { after: heading.reference }),
  };
}

/** The versions of one series, the latest filing first. */
export const versionRows = (series: readonly RegisterEntry[]) =>
  series.toSorted(bySubmission).reverse().map(versionRow);

export function datesView(entries: RegisterEntry[]) {
  return [...groupsOf(entries, ({ info }) => info.series.referenceDate)].map(([date, ofDate]) => ({
    date,
    rows: [...groupsOf(ofDate, ({ info }) => info.series.module).values()].flatMap((series) => versionRows(series)),
  }));
}

export function scopeText(scope: ApiScope): string {
  const texts = scope.map(({ entities, from, to, expires }) =>
    joined([
      entities.includes('*') ? 'every entity' : entities.join(', '),
      (from || to) && joined(['reference dates', from && `from ${from}`, to && `to ${to}`], ' '),
      expires !== 'never' && `until ${expires}`,
    ]),
  );
  return `Your access covers ${texts.join('; and ')}.`;
}
