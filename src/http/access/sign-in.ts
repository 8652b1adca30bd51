import type { Hono } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { sha256 } from '../../base/hash.js';
import { type Env, type Exchange, originOf, queryOf, type Services } from '../exchange.js';
import { requireWithin } from '../limits.js';
import { Refusal } from '../problems.js';
import type { Person } from './gate.js';
import { PASS_SECONDS } from './passes.js';

/** The page to return to rides in a cookie, and browsers drop one of over 4 KB. */
const LONGEST_RETURN = 2400;

export const CHOICE_COOKIE = 'reply';

export function cookieOf(c: Exchange, services: Services, name: string) {
  const { protocol, port } = new URL(originOf(c, services));
  const secure = protocol === 'https:';
  // Cookies ignore ports, so two servers on one machine would sign each other out.
  const fullName = `${secure ? '__Host-' : ''}corep-evidence${port}-${name}`;
  const options = { path: '/', httpOnly: true, sameSite: 'Lax', secure } as const;
  return {
    value: getCookie(c, fullName),
    set: (value: string, maxAge?: number) => setCookie(c, fullName, value, { ...options, maxAge }),
    clear: () => deleteCookie(c, fullName, options),
  };
}

/** One for each attempt, so that several shared links can be opened at once. */
const attemptCookie = (c: Exchange, services: Services, state: string) =>
  cookieOf(c, services, `sign-in-${sha256(state).slice(0, 8)}`);

/** Only a page of this site: printable ASCII after one slash. */
export function returnPath(to: unknown): string {
  return typeof to === 'string' && to.length <= LONGEST_RETURN && /^\/(?![/\\])[!-~]*$/.test(to) ? to : '/';
}

export function requireOwnForm(c: Exchange, services: Services): void {
  if (c.req.header('origin') !== originOf(c, services))
    throw new Refusal('ACCESS_DENIED', 'That form was not sent from this site.');
}

async function identify(c: Exchange, services: Services): Promise<Person> {
  const [, token] = /^bearer +(.*)$/i.exec(c.req.header('authorization') ?? '') ?? [];
  if (token !== undefined) {
    requireWithin('tokenLength', token.length, 'The token');
    return services.gate.holderOf(token);
  }
  const person = await services.passes.read('session', cookieOf(c, services, 'session').value);
  if (person) return person;
  throw new Refusal('NOT_SIGNED_IN', 'Sign in, or send an access token as "Authorization: Bearer TOKEN".');
}

/** Who is asking, by a bearer token or else by the session cookie. Throws if neither is good. */
export async function personAsking(c: Exchange, services: Services): Promise<Person> {
  const person = await identify(c, services);
  c.var.trail.person = person;
  return person;
}

export function addSignInRoutes(app: Hono<Env>, services: Services): void {
  const { gate, passes } = services;
  const { provider } = gate;
  async function admit(c: Exchange, person: Person, to: unknown): Promise<Response> {
    c.var.trail.person = person;
    cookieOf(c, services, 'session').set(await passes.issue('session', person), PASS_SECONDS.session);
    return c.redirect(returnPath(to), 303);
  }

  app.post('/sign-out', async (c) => {
    requireOwnForm(c, services);
    const session = cookieOf(c, services, 'session');
    c.var.trail.person = await passes.read('session', session.value);
    session.clear();
    cookieOf(c, services, CHOICE_COOKIE).clear();
    return c.redirect('/', 303);
  });

  if (!provider) {
    app.get('/sign-in', async (c) =>
      admit(c, await gate.holderOf(queryOf(c).get('token') ?? ''), queryOf(c).get('to')),
    );
    return;
  }

  app.get('/sign-in', async (c) => {
    const { url, checks } = await provider.begin(queryOf(c).has('afresh'));
    const attempt = await passes.issue('sign-in', { ...checks, to: returnPath(queryOf(c).get('to')) });
    attemptCookie(c, services, checks.state).set(attempt, PASS_SECONDS['sign-in']);
    return c.redirect(url, 303);
  });

  // A link leads here, since a page's policy does not let a form end at another site.
  app.get('/sign-out/provider', async (c) => c.redirect(await provider.signOutUrl(), 303));

  app.get('/callback', async (c) => {
    const cookie = attemptCookie(c, services, queryOf(c).get('state') ?? '');
    const attempt = await passes.read('sign-in', cookie.value);
    if (!attempt)
      throw new Refusal('SIGN_IN_FAILED', 'The sign-in took over ten minutes, or began in another browser. Try again.');
    cookie.clear();
    c.var.trail.returnTo = attempt.to;
    return admit(c, await provider.finish(queryOf(c), attempt), attempt.to);
  });
}
