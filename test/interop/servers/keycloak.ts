import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { scratch } from '../../support/scratch.js';
import { installOnce } from './install.js';
import { freePort, run, serve } from './processes.js';

const VERSION = '26.4.7';
const JAVA = { JAVA_OPTS_APPEND: '-XX:TieredStopAtLevel=1' };

export const CLIENT = {
  id: 'corep-evidence-portal',
  secret: 'a secret: with-odd/characters+',
  audience: 'corep-evidence',
};
export const PASSWORD = 'only-for-this-test';

const mapper = (protocolMapper: string, config: object) => ({
  name: protocolMapper,
  protocol: 'openid-connect',
  protocolMapper,
  config: { 'access.token.claim': 'true', ...config },
});

const account = (name: string) => ({
  username: name,
  email: `${name}@bank.example`,
  firstName: name,
  lastName: 'team',
  enabled: true,
  groups: [name],
  credentials: [{ type: 'password', value: PASSWORD }],
});

/** The settings that docs/portal.md gives for Keycloak. It takes the portal's address from the environment. */
const REALM = JSON.stringify({
  realm: 'staff',
  enabled: true,
  groups: [{ name: 'audit' }, { name: 'canteen' }],
  users: ['audit', 'canteen'].map(account),
  clients: [
    {
      clientId: CLIENT.id,
      secret: CLIENT.secret,
      directAccessGrantsEnabled: true,
      redirectUris: [`\${PORTAL}/callback`],
      attributes: { 'pkce.code.challenge.method': 'S256', 'post.logout.redirect.uris': `\${PORTAL}/` },
      protocolMappers: [
        mapper('oidc-group-membership-mapper', {
          'claim.name': 'groups',
          'full.path': 'false',
          'id.token.claim': 'true',
        }),
        mapper('oidc-audience-mapper', { 'included.custom.audience': CLIENT.audience }),
      ],
    },
  ],
});

async function install(cwd: string): Promise<void> {
  const artifact = `-Dartifact=org.keycloak:keycloak-quarkus-dist:${VERSION}:tar.gz`;
  await run('mvn', ['-B', '-q', 'dependency:copy', artifact, `-DoutputDirectory=${cwd}`], { cwd });
  const packed = join(cwd, `keycloak-quarkus-dist-${VERSION}.tar.gz`);
  await run('tar', ['-xzf', packed, '--strip-components=1'], { cwd });
  rmSync(packed);
  mkdirSync(join(cwd, 'data/import'), { recursive: true });
  writeFileSync(join(cwd, 'data/import/staff-realm.json'), REALM);
  await run('bin/kc.sh', ['build', '--db=dev-mem'], { cwd, env: { ...process.env, ...JAVA } });
}

/** A real Keycloak on loopback, which speaks only TLS. `certificate` is the file that a client must trust. */
export async function startKeycloak(portal: string) {
  const home = await installOnce('keycloak', VERSION + REALM, install);
  const folder = scratch();
  const [certificate, key] = [join(folder, 'tls.pem'), join(folder, 'tls.key')];
  const selfSigned = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=keycloak -addext subjectAltName=IP:127.0.0.1';
  await run('openssl', [...selfSigned.split(' '), '-keyout', key, '-out', certificate]);

  const port = await freePort();
  const issuer = `https://127.0.0.1:${port}/realms/staff`;
  const options = {
    hostname: new URL(issuer).origin,
    'http-host': '127.0.0.1',
    'https-port': port,
    'https-certificate-file': certificate,
    'https-certificate-key-file': key,
    // A cluster would open ports of its own.
    cache: 'local',
  };
  const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
  const stop = await serve(join(home, 'bin/kc.sh'), ['start', '--optimized', '--import-realm', ...flags], {
    env: { ...process.env, ...JAVA, PORTAL: portal },
    // The script passes this signal on. Killed outright, it would leave Java running.
    stopSignal: 'SIGTERM',
    ready: () =>
      new Promise((resolve, reject) => {
        const trust = { ca: readFileSync(certificate) };
        get(issuer, trust, (reply) => resolve(reply.resume().statusCode === 200)).on('error', reject);
      }),
  });
  return { issuer, certificate, stop };
}
