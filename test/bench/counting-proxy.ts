import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Call {
  range: string | undefined;
  /** Of the reply's body. */
  bytes: number;
}

export const bytesOf = (calls: Call[]): number => calls.reduce((sum, call) => sum + call.bytes, 0);

/** Runs `use` with the address of a proxy on loopback, and gives the calls that went through it to `target`. */
export async function throughProxy<T>(target: string, use: (url: string) => Promise<T>) {
  const { hostname, port } = new URL(target);
  const calls: Call[] = [];
  const server = createServer((incoming, outgoing) => {
    const { method, url: path, headers } = incoming;
    const call = { range: headers.range, bytes: 0 };
    calls.push(call);
    // The Host header passes unchanged, since S3 requests sign it.
    const onward = request({ hostname, port, method, path, headers, agent: false }, (reply) => {
      reply.on('data', (chunk: Buffer) => {
        call.bytes += chunk.length;
      });
      reply.pipe(outgoing.writeHead(reply.statusCode ?? 502, reply.headers));
    });
    incoming.pipe(onward.on('error', (error) => outgoing.destroy(error)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    return { result: await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}`), calls };
  } finally {
    server.closeAllConnections();
    server.close();
  }
}
