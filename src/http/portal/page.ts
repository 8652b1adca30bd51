import { createHash } from 'node:crypto';
import { type RegisterEntry, referenceOf } from '../../archive/register.js';
import { joined } from '../../base/wording.js';
import type { ApiFact, ApiScope } from '../../format/generated/types.js';
import { clockTime, filedValue, shortened } from '../../views/display.js';
import { type Status, standingOf, status } from '../../views/statuses.js';
import { loadTemplate, stylesheet, verbatim } from '../../views/templates.js';
import type { Person } from '../access/gate.js';
import type { Given, Parameter } from '../parameters.js';
import type { Content } from '../route.js';

const SECTIONS = { Register: '/', Impact: '/impact', 'Verify a bundle': '/verify' };

interface Frame {
  title: string;
  person: Person | undefined;
  section?: keyof typeof SECTIONS;
}

type Query = Partial<Record<Parameter, string | string[] | null>>;

/** `templates/portal/NAME.hbs` in the portal's frame. No page runs a script or loads anything. */
export async function page(name: string, { title, person, section }: Frame, view: object): Promise<Content> {
  const style = stylesheet('portal/portal.css', 'portal/lists.css');
  const digest = createHash('sha256').update(style).digest('base64');
  const nav = Object.entries(SECTIONS).map(([text, href]) => ({ text, href, current: text === section }));
  const frame = { title, style: verbatim(style), person: person?.name ?? null, nav };
  return {
    type: 'text/html; charset=utf-8',
    body: (await loadTemplate(`portal/${name}`))({ ...view, frame }),
    policy: `default-src 'none'; style-src 'sha256-${digest}'; img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'`,
  };
}

export function link(path: string, query: Query): string {
  const pairs = Object.entries(query).flatMap(([name, values]) =>
    [values || []].flat().map((value): [string, string] => [name, value]),
  );
  // Slashes and @ may stand in a query, and a shared link is easier to read with them.
  const text = String(new URLSearchParams(pairs)).replaceAll('%2F', '/').replaceAll('%40', '@');
  return text ? `${path}?${text}` : path;
}

export const valueText = ({ value, unit }: Pick<ApiFact, 'value' | 'unit'>): string =>
  shortened(filedValue(value, unit), 200);

/** The named parameters as a form shows them. */
export function filled<Name extends Parameter>(given: Given, names: readonly Name[]): Record<Name, string> {
  return Object.fromEntries(names.map((name) => [name, given.maybe(name) ?? ''])) as Record<Name, string>;
}

export function pagerView(given: Given, next: string | null, path: string, query: Query, anchor = '') {
  const first = given.maybe('cursor') !== undefined && link(path, query) + anchor;
  return (first || next) && { first, next: next && link(path, { ...query, cursor: next }) + anchor };
}

/** Never green: a bundle without gaps can still have findings. */
export const evidenceStatus = (state: 'complete' | 'partial'): Status =>
  state === 'complete' ? status('none', 'No gaps') : status('warn', 'Has gaps');

/** For `portal/heading`: which bundle a page is about. Its links name the version, so they keep their meaning. */
export function headingView(entry: RegisterEntry) {
  const { series, version, kind, submittedAt, submittedAtAssumed } = entry.info;
  const reference = referenceOf(entry);
  return {
    ...series,
    version,
    kind,
    supplements: entry.info.supplements?.version ?? null,
    standing: standingOf(entry.current, kind),
    reference,
    id: entry.id,
    name: `${series.module} ${series.referenceDate}, version ${version}`,
    submitted: joined([clockTime(submittedAt), submittedAtAssumed && '(assumed)'], ' '),
    href: link('/bundle', { bundle: reference }),
    entityHref: link('/', { entity: series.entity }),
    currentHref: !entry.current && link('/bundle', { bundle: reference.replace(/@\d+$/, '') }),
  };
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
