import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { installOnce } from './install.js';
import type { Postgres } from './postgres.js';
import { answers, freePort, run, serve } from './processes.js';

const ARTIFACT = 'io.github.marquezproject:marquez-api:0.50.0';

export interface Marquez {
  /** Without `/api/v1`, as `MARQUEZ_URL` and `OPENLINEAGE_URL` take it. */
  url: string;
  /** Posts OpenLineage events in order, and fails on the first one that the server refuses. */
  post(events: readonly unknown[]): Promise<void>;
  stop(): Promise<void>;
}

async function downloadJar(): Promise<string> {
  const folder = await installOnce('marquez', ARTIFACT, (target) =>
    run('mvn', ['-B', '-q', 'dependency:copy', `-Dartifact=${ARTIFACT}`, `-DoutputDirectory=${target}`], {
      cwd: target,
    }),
  );
  return join(folder, 'marquez-api-0.50.0.jar');
}

function configuration(port: number, adminPort: number, postgres: Postgres, database: string) {
  const connector = { type: 'http', bindHost: '127.0.0.1' };
  return {
    server: {
      // Only this mode lets the encoded slashes of a namespace through.
      applicationConnectors: [{ ...connector, port, httpCompliance: 'RFC7230_LEGACY' }],
      adminConnectors: [{ ...connector, port: adminPort }],
      requestLog: { appenders: [] },
    },
    db: {
      driverClass: 'org.postgresql.Driver',
      url: `jdbc:postgresql://127.0.0.1:${postgres.port}/${database}`,
      user: postgres.user,
      password: 'unused',
    },
    migrateOnStartup: true,
    graphql: { enabled: false },
    search: { enabled: false },
    logging: { level: 'WARN' },
  };
}

export async function postEvents(url: string, events: readonly unknown[]): Promise<void> {
  for (const [index, event] of events.entries()) {
    const reply = await fetch(`${url}/api/v1/lineage`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(event),
    });
    const text = await reply.text();
    if (!reply.ok) throw new Error(`Marquez refused event ${index + 1} with status ${reply.status}: ${text}`);
  }
}

/** A real, empty Marquez on loopback: the given jar, else the one that `MARQUEZ_JAR` names, else Maven's. */
export async function startMarquez(
  postgres: Postgres,
  { jar = process.env.MARQUEZ_JAR }: { jar?: string } = {},
): Promise<Marquez> {
  const program = jar ? resolve(jar) : await downloadJar();
  if (!existsSync(program)) throw new Error(`There is no Marquez jar at ${program}.`);

  const [port, adminPort] = await Promise.all([freePort(), freePort()]);
  const database = `marquez_${port}`;
  await postgres.createDatabase(database);
  const folder = mkdtempSync(join(tmpdir(), 'corep-evidence-marquez-'));
  const file = join(folder, 'marquez.yml');
  writeFileSync(file, JSON.stringify(configuration(port, adminPort, postgres, database)));

  const url = `http://127.0.0.1:${port}`;
  const quickStart = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-Xmx1g'];
  const stopServer = await serve('java', [...quickStart, '-Duser.timezone=UTC', '-jar', program, 'server', file], {
    cwd: folder,
    ready: () => answers(`${url}/api/v1/namespaces`),
  });
  return {
    url,
    post: (events) => postEvents(url, events),
    async stop() {
      await stopServer();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
