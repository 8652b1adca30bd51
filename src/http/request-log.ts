import { messageOf } from '../base/errors.js';
import type { ResponseQuery } from '../format/generated/types.js';
import { type Exchange, queryOf, type Services } from './exchange.js';
import { limitOf } from './limits.js';
import { questionIn } from './parameters.js';
import { problemOf } from './problems.js';

function recordOf(c: Exchange, { now }: Services, event: string) {
  const { id, person } = c.var.trail;
  return {
    event,
    time: now().toISOString(),
    request_id: id,
    subject: person?.subject ?? null,
    name: person?.name ?? null,
    method: c.req.method,
    path: c.req.path.slice(0, limitOf('addressLength')),
  };
}

/** Written before any work, so that a question is on record even if the function is cut off. */
export function logQuestion(c: Exchange, services: Services): void {
  services.log({ ...recordOf(c, services, 'question'), parameters: questionIn(queryOf(c)) });
}

/** Written before any source row is read. It names the figure, and no row. */
export function logLook(c: Exchange, services: Services, bundle: string, { text, where }: ResponseQuery): void {
  services.log({ ...recordOf(c, services, 'rows'), bundle, cell: text, where });
}

function reasonsOf(error: unknown): string[] {
  return error instanceof Error ? [messageOf(error), ...reasonsOf(error.cause)] : [];
}

export function logReply(c: Exchange, services: Services): void {
  const { error, res } = c;
  services.log({
    ...recordOf(c, services, 'reply'),
    status: res.status,
    bundles: c.var.trail.bundles,
    code: error ? problemOf(error).code : null,
    // Other messages may quote a filing.
    reasons: [401, 409].includes(res.status) || res.status >= 500 ? reasonsOf(error) : [],
  });
}
