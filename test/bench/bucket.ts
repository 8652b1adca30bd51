import { startMinio } from '../interop/servers/minio.js';
import { lockedBucket } from '../support/locked-bucket.js';
import { throughProxy } from './counting-proxy.js';
import { measure } from './measure.js';
import { OURS } from './ours.js';

/** A locked bucket in a MinIO of its own. `ask` runs one of our commands on it, and counts the calls. */
export async function startBucket(folder: string) {
  const { url, env, stop } = await startMinio();
  const { bucket, client } = await lockedBucket(env);
  const ask = (...args: string[]) =>
    throughProxy(url, (proxy) =>
      measure(folder, [...OURS, ...args, '--json'], { ...env, AWS_ENDPOINT_URL: proxy, AWS_ENDPOINT_URL_S3: proxy }),
    );
  return { bucket, client, env, ask, stop };
}
