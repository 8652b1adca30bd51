import type { RequestListener } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { type AddressInfo, createServer, type Server } from 'node:net';
import { describe, expect, it, onTestFinished } from 'vitest';
import { type HttpOptions, httpJson } from '../../../src/adapters/http-json.js';
import { serveOnLoopback } from '../../support/openmetadata-stand-in.js';
import { privateCa } from '../evidence/catalog/private-ca.js';

const headers = { Authorization: 'Bearer secret-token\n' };
const echo: RequestListener = ({ url, headers }, response) =>
  response.end(JSON.stringify([url, headers.authorization]));
const unavailable = (message: RegExp) => ({ code: 'SOURCE_UNAVAILABLE', message: expect.stringMatching(message) });
const client = (url: string, options: Partial<HttpOptions> = {}) =>
  httpJson('Server', { url, headers, retries: 0, ...options });

async function serve(listener: RequestListener): Promise<string> {
  const server = await serveOnLoopback(listener);
  onTestFinished(server.close);
  return server.url;
}

async function listenSecurely(server: Server): Promise<string> {
  server.on('connection', (socket) => sockets.push(socket));
  const sockets: { destroy(): void }[] = [];
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

describe('httpJson', () => {
  it('sends the token, the encoded path and the query below the base path', async () => {
    const reply = await client(`${await serve(echo)}/base/`).get('/a%2Fb%22', { after: 'x+y=', limit: 5 });
    expect(reply).toEqual({ status: 200, body: ['/base/a%2Fb%22?after=x%2By%3D&limit=5', 'Bearer secret-token'] });
  });

  it('sends a login in the address as basic authentication and keeps it out of the address', async () => {
    const url = await serve(echo);
    const source = client(url.replace('//', '//user:50%p%40ss@'), { headers: {} });
    expect([source.address, (await source.get('/')).body]).toEqual([url, ['/', `Basic ${btoa('user:50%p@ss')}`]]);
  });

  it('returns a 4xx reply with or without JSON, and reads past a byte order mark', async () => {
    const url = await serve((request, response) =>
      response.writeHead(404).end(request.url === '/a' ? '\ufeff{}' : '<p>'),
    );
    expect(await client(url).get('/a')).toEqual({ status: 404, body: {} });
    expect(await client(url).get('/b')).toEqual({ status: 404, body: undefined });
  });

  it('tries again after a passing failure, but only so often', async () => {
    const statuses = [503, 200, 429, 500, 200];
    const source = client(await serve((_, response) => response.writeHead(statuses.shift() ?? 0).end('1')), {
      retries: 1,
    });
    expect((await source.get('/')).body).toBe(1);
    await expect(source.get('/')).rejects.toMatchObject(unavailable(/HTTP 500/));
  });

  it.each<[string, RequestListener]>([
    ['before its headers', () => undefined],
    ['in its body', (_, response) => response.write('[')],
  ])('gives up on a server that hangs %s', async (_, listener) => {
    const source = client(await serve(listener), { timeoutSeconds: 0.1005 });
    await expect(source.get('/')).rejects.toMatchObject(unavailable(/did not answer within 0.1005 s/));
  });

  it('keeps the deadline while a handshake hangs, and for every later call', async () => {
    const source = client(await listenSecurely(createServer()), { timeoutSeconds: 600, deadlineSeconds: 0.1 });
    await expect(source.get('/')).rejects.toMatchObject(unavailable(/after 0.1 s/));
    await expect(source.get('/')).rejects.toMatchObject(unavailable(/after 0.1 s/));
  });

  it.each<[string, RequestListener, RegExp]>([
    [
      'cuts off a reply',
      (_, out) => out.writeHead(200, { 'content-length': 9 }).write('12', () => out.destroy()),
      /cut the/,
    ],
    ['cuts off a chunked reply', (_, out) => out.write('12', () => out.destroy()), /cut the connection/],
    ['returns HTML', (_, out) => out.end('<html>Sign in</html>'), /other than JSON/],
  ])('names the cause when a server %s', async (_, listener, message) => {
    await expect(client(await serve(listener)).get('/')).rejects.toMatchObject(unavailable(message));
  });

  it('names the limit when a reply never ends', async () => {
    const block = Buffer.alloc(2 ** 22, ' ');
    const url = await serve((_, response) => response.on('drain', () => response.write(block)).write(block));
    await expect(client(url).get('/')).rejects.toMatchObject(unavailable(/limit of 128 MiB/));
  });

  it.each([301, 302, 307, 308])('does not follow a %i, so the token goes nowhere else', async (status) => {
    let visits = 0;
    const location = await serve((_, response) => response.end(String(++visits)));
    const url = await serve((_, response) => response.writeHead(status, { location }).end());
    await expect(client(url).get('/')).rejects.toMatchObject(unavailable(/redirected/));
    expect(visits).toBe(0);
  });

  it('trusts a private CA only when it is given', async () => {
    const { ca, cert, key } = privateCa();
    const url = await listenSecurely(createTlsServer({ cert, key }, echo));
    expect((await client(url, { ca }).get('/')).status).toBe(200);
    for (const other of [undefined, privateCa().ca])
      await expect(client(url, { ca: other }).get('/')).rejects.toMatchObject(
        unavailable(/certificate that is not trusted/),
      );
  });

  it('refuses a bad address or token without repeating it', () => {
    const invalid = expect.objectContaining({
      code: 'SETTING_INVALID',
      message: expect.not.stringContaining('secret'),
    });
    expect(() => client('user:secret@127.0.0.1')).toThrow(invalid);
    expect(() => client('http://127.0.0.1', { headers: { authorization: 'secret\nmore' } })).toThrow(invalid);
  });
});
