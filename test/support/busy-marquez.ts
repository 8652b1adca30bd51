import { onLoopback } from './on-loopback.js';

/** The address of a proxy to a Marquez, which claims a million more events before the time `until`. */
export function withOldEvents(url: string, until: string): Promise<string> {
  return onLoopback(async (request, response) => {
    const asked = new URL(url + request.url);
    const reply = await fetch(asked);
    const body = (await reply.json()) as { totalCount?: number };
    const after = asked.searchParams.get('after');
    if (after && after < until) body.totalCount = 1e6;
    response.writeHead(reply.status).end(JSON.stringify(body));
  });
}
