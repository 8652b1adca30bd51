import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { condaPackage } from './install.js';
import { answers, freePort, serve } from './processes.js';
import { pythonEnv } from './python.js';

/** A real, empty ministack on loopback. Its functions are processes of that Node version, and inherit `env`. */
export async function startMinistack(nodeVersion: number, env: Record<string, string>) {
  const [python, node] = await Promise.all([
    pythonEnv('ministack', ['ministack==1.5.33', 'boto3==1.43.106', 'cryptography==46.0.5']),
    condaPackage('nodejs', String(nodeVersion)),
  ]);
  const folder = mkdtempSync(join(tmpdir(), 'corep-evidence-ministack-'));
  const port = String(await freePort());
  const url = `http://127.0.0.1:${port}`;
  const stopServer = await serve(join(python, 'python'), ['-m', 'ministack'], {
    cwd: folder,
    env: {
      ...env,
      HOME: folder,
      TMPDIR: folder,
      PATH: [node, python].join(delimiter),
      BIND_HOST: '127.0.0.1',
      MINISTACK_HOST: '127.0.0.1',
      GATEWAY_PORT: port,
      SFTP_ENABLED: '0',
      IOT_MTLS_ENABLED: '0',
      LAMBDA_EXECUTOR: 'local',
      // It would clear away containers that another ministack on this machine has started.
      DOCKER_HOST: `unix://${join(folder, 'no-docker')}`,
      AWS_EC2_METADATA_DISABLED: 'true',
    },
    ready: () => answers(`${url}/_ministack/health`),
    // Given the time, it ends its functions' processes.
    stopSignal: 'SIGTERM',
  });
  return {
    url,
    node: join(node, 'node'),
    async stop() {
      await stopServer();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
