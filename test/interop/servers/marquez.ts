import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { installOnce } from './install.js';
import { startMarquezStandIn } from './marquez-stand-in.js';
import type { Postgres } from './postgres.js';
import { answers, freePort, run, serve } from './processes.js';

const ARTIFACT = 'io.github.marquezproject:marquez-api:0.50.0';
// Maven words it the second way while it remembers the first answer.
const NOT_IN_REPOSITORY = /Could not find artifact io\.github\.marquezproject|marquez-api:jar:[\d.]+ was not found in/;

export interface Marquez {
  kind: 'real' | 'stand-in';
  /** Without `/api/v1`, as `MARQUEZ_URL` and `OPENLINEAGE_URL` take it. */
  url: string;
  /** Posts OpenLineage events in order, and fails on the first one that the server refuses. */
  post(events: readonly unknown[]): Promise<void>;
  stop(): Promise<void>;
}

/** Undefined where the Maven repository answers that it lacks the artifact. Any other failure is thrown. */
async function downloadJar(): Promise<string | undefined> {
  const copy = ['-B', '-q', 'dependency:copy', `-Dartifact=${ARTIFACT}`];
  try {
    const folder = await installOnce('marquez', ARTIFACT, (cwd) =>
      run('mvn', [...copy, `-DoutputDirectory=${cwd}`], { cwd }),
    );
    return join(folder, 'marquez-api-0.50.0.jar');
  } catch (error) {
    if (NOT_IN_REPOSITORY.test(String(error))) return undefined;
    throw error;
  }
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

async function postEvents(url: string, events: readonly unknown[]): Promise<void> {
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

async function startJar(program: string, postgres: Postgres): Promise<Pick<Marquez, 'url' | 'stop'>> {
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
    async stop() {
      await stopServer();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/**
 * An empty Marquez on loopback: the given jar, else the one that `MARQUEZ_JAR` names, else Maven's. Where the Maven
 * repository lacks it, this says so and starts a stand-in.
 */
export async function startMarquez(
  postgres: Postgres,
  { jar = process.env.MARQUEZ_JAR }: { jar?: string } = {},
): Promise<Marquez> {
  const program = jar ? resolve(jar) : await downloadJar();
  if (!program) {
    console.warn(`The Maven repository lacks ${ARTIFACT}: using a STAND-IN. Set MARQUEZ_JAR to test the real server.`);
  }
  const server = program ? await startJar(program, postgres) : await startMarquezStandIn();
  return { ...server, kind: program ? 'real' : 'stand-in', post: (events) => postEvents(server.url, events) };
}
