import { link } from '../../views/portal/link.js';
import { problemTitle, problemWords } from '../../views/portal/problem-view.js';
import { type Exchange, queryOf, type Services } from '../exchange.js';
import type { HttpProblem } from '../problems.js';
import type { Content } from '../route.js';
import { page } from './page.js';

/** The sign-in page is shown at the address that was asked for, and signing in leads back to that address. */
function signInPage(c: Exchange, { gate }: Services, { code, message }: HttpProblem): Promise<Content> {
  const { pathname, search } = new URL(c.req.url);
  const during = pathname === '/sign-in' ? queryOf(c).get('to') : c.var.trail.returnTo;
  const asked = c.req.method === 'POST' ? (queryOf(c).get('back') ?? '/') : pathname + search;
  const to = ['/sign-in', '/callback'].includes(pathname) ? (during ?? '/') : asked;
  const href = gate.provider ? `${gate.origin}/sign-in?${new URLSearchParams({ to })}` : null;
  return page(
    'sign-in',
    { title: 'Sign in', person: undefined },
    { href, to, fault: code !== 'NOT_SIGNED_IN' && message },
  );
}

export function problemPage(c: Exchange, services: Services, problem: HttpProblem): Promise<Content> {
  if (problem.status === 401) return signInPage(c, services, problem);
  const { id, person, bundles } = c.var.trail;
  const title = problemTitle(problem.code);
  const bundle = bundles.length > 0 ? queryOf(c).get('bundle') : null;
  const back = bundle
    ? { href: link('/bundle', { bundle }), text: 'Back to the bundle' }
    : { href: '/', text: 'Go to the register' };
  const words = problemWords(problem.code, problem.message);
  const candidates = problem.candidates.filter((candidate) => !problem.message.includes(candidate));
  const search = bundle && problem.code === 'CELL_NOT_FILED' && queryOf(c).get('cell');
  const searchHref = search && `${link('/bundle', { bundle, search })}#cells`;
  return page('problem', { title, person }, { ...problem, ...words, candidates, id, back, searchHref });
}
