import { link } from '../../views/portal/link.js';
import { problemTitle } from '../../views/portal/problem-view.js';
import { type Exchange, queryOf, type Services } from '../exchange.js';
import type { HttpProblem } from '../problems.js';
import type { Content } from '../route.js';
import { page } from './page.js';

/** The sign-in page is shown at the address that was asked for, and signing in leads back to that address. */
function signInPage(c: Exchange, { gate }: Services, { code, message }: HttpProblem): Promise<Content> {
  const { pathname, search } = new URL(c.req.url);
  const during = pathname === '/sign-in' ? queryOf(c).get('to') : c.var.trail.returnTo;
  const to = ['/sign-in', '/callback'].includes(pathname) ? (during ?? '/') : pathname + search;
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
  const candidates = problem.candidates.filter((candidate) => !problem.message.includes(candidate));
  return page('problem', { title, person }, { ...problem, candidates, id, back });
}
