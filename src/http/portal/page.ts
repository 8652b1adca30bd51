import { createHash } from 'node:crypto';
import { link } from '../../views/portal/link.js';
import { loadTemplate, stylesheet, verbatim } from '../../views/templates.js';
import type { Person } from '../access/gate.js';
import type { Given, Parameter } from '../parameters.js';
import type { Content } from '../route.js';

const TABS = { Register: '/', Impact: '/impact', Extracts: '/extracts', 'Verify a bundle': '/verify' };

interface Frame {
  title: string;
  person: Person | undefined;
  tab?: keyof typeof TABS;
  /** It takes the whole width of the window. */
  wide?: boolean;
}

export type Query = Partial<Record<Parameter, string | string[] | null>>;

/** `templates/portal/NAME.hbs` in the portal's frame. No page runs a script or loads anything. */
export async function page(name: string, { title, person, tab, wide }: Frame, view: object): Promise<Content> {
  const style = stylesheet('portal/portal.css', 'portal/lists.css');
  const digest = createHash('sha256').update(style).digest('base64');
  const nav = Object.entries(TABS).map(([text, href]) => ({ text, href, current: text === tab }));
  const frame = { title, style: verbatim(style), person: person?.name ?? null, nav, wide };
  return {
    type: 'text/html; charset=utf-8',
    body: (await loadTemplate(`portal/${name}`))({ ...view, frame }),
    policy: `default-src 'none'; style-src 'sha256-${digest}'; img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'`,
  };
}

/** The named parameters as a form shows them. */
export function filled<Name extends Parameter>(given: Given, names: readonly Name[]): Record<Name, string> {
  return Object.fromEntries(names.map((name) => [name, given.maybe(name) ?? ''])) as Record<Name, string>;
}

export function pagerView(given: Given, next: string | null, path: string, query: Query, anchor = '') {
  const first = given.maybe('cursor') !== undefined && link(path, query) + anchor;
  return (first || next) && { first, next: next && link(path, { ...query, cursor: next }) + anchor };
}
