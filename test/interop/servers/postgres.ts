import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { condaPackage } from './install.js';
import { findProgram, freePort, run, serve } from './processes.js';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';
const USER = 'postgres';
const END_OF_ANSWER = 'end-of-answer';

/** One connection. */
export interface Session {
  /** Runs statements in order, and gives a line for each row that they return. An error ends the session. */
  ask(statements: string[]): Promise<string[]>;
  close(): Promise<void>;
}

export interface Postgres {
  port: number;
  /** The superuser. The server listens on 127.0.0.1 only and takes any password. */
  user: string;
  createDatabase(name: string): Promise<void>;
  connect(): Session;
  stop(): Promise<void>;
}

async function programFolder(): Promise<string> {
  const debian = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const newestFirst = debian.sort((a, b) => Number(b) - Number(a)).map((name) => join(DEBIAN_VERSIONS, name, 'bin'));
  const initdb = findProgram('initdb', newestFirst) ?? findProgram('initdb');
  return initdb ? dirname(realpathSync(initdb)) : condaPackage('postgresql', '17');
}

// PostgreSQL refuses to run as root.
function unprivileged(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

function psqlSession(psql: string, client: string[]): Session {
  const child = spawn(psql, [...client, '--no-psqlrc', '--quiet', '--no-align', '--tuples-only', '-vON_ERROR_STOP=1'], {
    env: { PGOPTIONS: '-c client_min_messages=error -c jit=off' },
  });
  const closed = once(child, 'close');
  const errors = text(child.stderr);
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  // psql stops reading at an error, and `ask` reports that error.
  child.stdin.on('error', () => undefined);
  return {
    async ask(statements) {
      // The backslash makes psql send them all in one message.
      child.stdin.write(`${statements.join('\\;\n')};\n\\echo ${END_OF_ANSWER}\n`);
      const rows: string[] = [];
      for (;;) {
        const { done, value } = await lines.next();
        if (done) throw new Error(`psql stopped: ${await errors}`);
        if (value === END_OF_ANSWER) return rows;
        rows.push(value);
      }
    },
    async close() {
      child.stdin.end();
      await closed;
    },
  };
}

/** A real, empty PostgreSQL on loopback. */
export async function startPostgres(): Promise<Postgres> {
  const bin = await programFolder();
  const folder = mkdtempSync(join(tmpdir(), 'corep-evidence-postgres-'));
  const owner = unprivileged();
  if (owner) chownSync(folder, owner.uid, owner.gid);
  const options = { ...owner, cwd: folder, env: { PATH: process.env.PATH, LC_ALL: 'C' } };
  await run(join(bin, 'initdb'), ['-D', folder, '-U', USER, '-A', 'trust', '-E', 'UTF8', '--no-sync'], options);

  const port = await freePort();
  const client = ['-h', '127.0.0.1', '-p', String(port), '-U', USER];
  const settings = [
    'listen_addresses=127.0.0.1',
    `port=${port}`,
    'unix_socket_directories=',
    'fsync=off',
    'timezone=UTC',
  ];
  const stopServer = await serve(join(bin, 'postgres'), ['-D', folder, ...settings.flatMap((each) => ['-c', each])], {
    ...options,
    // Unlike SIGKILL, this also ends the server's children and frees its shared memory.
    stopSignal: 'SIGQUIT',
    ready: () => run(join(bin, 'pg_isready'), client, options).then(() => true),
  });
  return {
    port,
    user: USER,
    createDatabase: (name) => run(join(bin, 'createdb'), [...client, name], options),
    connect: () => psqlSession(join(bin, 'psql'), client),
    async stop() {
      await stopServer();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
