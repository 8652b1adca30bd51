import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { condaPackage } from './install.js';
import { answers, findProgram, freePort, serve } from './processes.js';

const VERSION = '2025.01.20.14.49.07';
const PASSWORD = 'testing-secret';
const REGION = 'eu-central-1';

export interface Minio {
  url: string;
  /** The variables that point an AWS client, and every service it might call, at this server. */
  env: Record<string, string>;
  stop(): Promise<void>;
}

/** A real, empty MinIO on loopback. `user` is its access key. */
export async function startMinio({ user = 'testing' }: { user?: string } = {}): Promise<Minio> {
  const program = findProgram('minio') ?? join(await condaPackage('minio-server', VERSION), 'minio');
  const folder = mkdtempSync(join(tmpdir(), 'corep-evidence-minio-'));
  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}`;
  const args = ['server', join(folder, 'data'), '--address', address, '--certs-dir', join(folder, 'certs'), '--quiet'];
  const stopServer = await serve(program, args, {
    env: {
      HOME: folder,
      PATH: process.env.PATH,
      MINIO_ROOT_USER: user,
      MINIO_ROOT_PASSWORD: PASSWORD,
      MINIO_SITE_REGION: REGION,
      MINIO_BROWSER: 'off',
      MINIO_UPDATE: 'off',
      MINIO_CALLHOME_ENABLE: 'off',
    },
    // The liveness probe answers before the server can store anything.
    ready: () => answers(`${url}/minio/health/cluster`),
  });
  return {
    url,
    env: {
      AWS_ACCESS_KEY_ID: user,
      AWS_SECRET_ACCESS_KEY: PASSWORD,
      AWS_REGION: REGION,
      AWS_ENDPOINT_URL: url,
      AWS_ENDPOINT_URL_S3: url,
      AWS_EC2_METADATA_DISABLED: 'true',
    },
    async stop() {
      await stopServer();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
