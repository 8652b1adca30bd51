import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { condaPackage, installOnce } from './install.js';
import { answers, freePort, run, serve } from './processes.js';
import { pythonEnv } from './python.js';

// The last version that needs no token. Later releases of cbor2 and pyOpenSSL keep it from starting, so its
// dependencies are taken as they were when it came out.
const REQUIREMENTS = ['localstack-core[runtime]==4.14.0', '--exclude-newer', '2026-02-27'];

async function installedPython(): Promise<string> {
  const folder = await installOnce('localstack', REQUIREMENTS.join(' '), async (target) => {
    const [python, uv] = await Promise.all([condaPackage('python', '3.13'), pythonEnv('uv', ['uv==0.13.15'])]);
    await run(join(python, 'python'), ['-m', 'venv', '--without-pip', target]);
    await run(join(uv, 'uv'), ['pip', 'install', '--python', join(target, 'bin/python'), ...REQUIREMENTS]);
  });
  return join(folder, 'bin/python');
}

/** A real, empty LocalStack in host mode on loopback. Without Docker it runs no functions. */
export async function startLocalstack(): Promise<{ url: string; stop(): Promise<void> }> {
  const python = await installedPython();
  const folder = mkdtempSync(join(tmpdir(), 'corep-evidence-localstack-'));
  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}`;
  const stopServer = await serve(python, ['-m', 'localstack.runtime.main'], {
    cwd: folder,
    env: {
      HOME: folder,
      FILESYSTEM_ROOT: folder,
      TMPDIR: folder,
      // Its Twisted server ignores an IPv4 host and listens everywhere, but it honours the same host written as IPv6.
      GATEWAY_LISTEN: address.replace('127.0.0.1', '[::ffff:127.0.0.1]'),
      LOCALSTACK_HOST: address,
      SQS_ENDPOINT_STRATEGY: 'path',
      DOCKER_HOST: `unix://${join(folder, 'no-docker')}`,
      DNS_ADDRESS: '0',
      DISABLE_EVENTS: '1',
      SKIP_SSL_CERT_DOWNLOAD: '1',
      AWS_EC2_METADATA_DISABLED: 'true',
    },
    ready: () => answers(`${url}/_localstack/health`),
  });
  return {
    url,
    async stop() {
      await stopServer();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
