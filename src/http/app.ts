import { randomUUID } from 'node:crypto';
import { Hono } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { passesOf } from './access/passes.js';
import { addSignInRoutes, personAsking, requireOwnForm, returnPath } from './access/sign-in.js';
import { Comparisons } from './answers/comparisons.js';
import { API_ROUTES } from './api/routes.js';
import { FILE_PATH, linkedFile } from './downloads.js';
import { type Env, type Exchange, type HttpPorts, queryOf, type Services } from './exchange.js';
import { requireWithin } from './limits.js';
import { problemPage } from './portal/problem-page.js';
import { CHOICE_ACTIONS } from './portal/reply-choice.js';
import { PORTAL_ROUTES } from './portal/routes.js';
import { problemOf, Refusal } from './problems.js';
import { questionOf } from './question.js';
import { logQuestion, logReply } from './request-log.js';
import { type Answer, jsonContent } from './route.js';

const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

const isApi = (c: Exchange): boolean => c.req.path.startsWith('/api/');

function screen(c: Exchange, { hosts, gate }: Services): void {
  for (const [name, value] of Object.entries({ ...HEADERS, 'x-request-id': c.var.trail.id })) c.header(name, value);
  if (gate.origin?.startsWith('https:')) c.header('strict-transport-security', 'max-age=31536000');
  // A page elsewhere can point its own name at 127.0.0.1. Only the Host header gives it away.
  if (hosts && !hosts.includes(c.req.header('host')?.toLowerCase() ?? ''))
    throw new Refusal('HOST_REFUSED', 'This server does not answer under that host name. Use the address it printed.');
  requireWithin('addressLength', c.req.url.length, 'The address');
}

function send(c: Exchange, answer: Answer, status: ContentfulStatusCode = 200): Response {
  if ('redirect' in answer) return c.redirect(answer.redirect, 303);
  const body = Buffer.from(answer.body);
  requireWithin('replyBytes', body.length, 'The answer');
  if (answer.policy) c.header('content-security-policy', answer.policy);
  if (answer.fileName) c.header('content-disposition', `attachment; filename="${answer.fileName}"`);
  // The log takes its code and reasons from here.
  c.error ??= answer.failure;
  return c.body(body, answer.failure ? problemOf(answer.failure).status : status, { 'content-type': answer.type });
}

/** The JSON API and the portal, for `serve` and for Lambda. It cannot write, and keeps only a cache. */
export function createApp(ports: HttpPorts): Hono<Env> {
  const services = { ...ports, passes: passesOf(ports.secret, ports.now), comparisons: new Comparisons() };
  const app = new Hono<Env>();

  app.use(async (c, next) => {
    c.set('trail', { id: randomUUID(), bundles: [] });
    await next();
    logReply(c, services);
  });
  app.use(async (c, next) => {
    screen(c, services);
    await next();
  });

  // These few carry their own proof. Every other request has to be somebody's, whether or not its route exists.
  addSignInRoutes(app, services);
  app.get(FILE_PATH, (c) => linkedFile(c, services));

  for (const route of [...API_ROUTES, ...PORTAL_ROUTES])
    app.get(route.path, async (c) => {
      const person = await personAsking(c, services);
      logQuestion(c, services);
      const question = questionOf(c, services, person, route);
      return send(c, await route.answer(question));
    });
  for (const action of CHOICE_ACTIONS)
    app.post(action.path, async (c) => {
      const person = await personAsking(c, services);
      requireOwnForm(c, services);
      logQuestion(c, services);
      await action.act(questionOf(c, services, person, action));
      return c.redirect(returnPath(queryOf(c).get('back')), 303);
    });
  app.all('*', async (c) => {
    await personAsking(c, services);
    throw new Refusal('ROUTE_NOT_FOUND', `There is no ${c.req.method} ${c.req.path}.`);
  });

  app.onError(async (error, c) => {
    const { status, ...problem } = problemOf(error);
    if (status === 401) c.header('www-authenticate', 'Bearer');
    const content = isApi(c) ? jsonContent({ error: problem }) : await problemPage(c, services, { status, ...problem });
    return send(c, content, status);
  });
  return app;
}
