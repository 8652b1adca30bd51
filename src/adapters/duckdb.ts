import { fork } from 'node:child_process';
import { packageFile } from '../base/package-files.js';
import { type Engine, EngineFailure, type EngineSession, type Row } from '../base/recompute-ports.js';

export interface EngineLimits {
  memoryMib: number;
  diskMib: number;
  seconds: number;
}

type Reply = { rows: Row[] } | { error: string; isAbsent: boolean };

const ABSENT = 'DuckDB is not installed, or does not run on this platform. Install the package @duckdb/node-api.';

const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;

function startProcess(script: string, folder: string, seconds: number): EngineSession {
  const child = fork(script, [], { cwd: folder, env: {}, execArgv: [], stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
  let ending = 'DuckDB stopped unexpectedly, perhaps for lack of memory.';
  const timer = setTimeout(() => {
    ending = `Recomputing took longer than its limit of ${seconds} seconds.`;
    child.kill('SIGKILL');
  }, seconds * 1000);
  const ended = new Promise<void>((resolve) => child.once('exit', () => resolve()).on('error', () => resolve()));
  let queue: Promise<unknown> = Promise.resolve();

  async function ask(sql: string): Promise<Row[]> {
    const replied = new Promise<Reply>((resolve) => child.once('message', resolve));
    if (child.connected) child.send(sql);
    const reply = await Promise.race([replied, ended]);
    child.removeAllListeners('message');
    if (!reply) throw new EngineFailure(ending, true);
    if ('rows' in reply) return reply.rows;
    throw reply.isAbsent ? new EngineFailure(ABSENT, true) : new EngineFailure(reply.error);
  }

  return {
    run(sql) {
      const rows = queue.then(() => ask(sql));
      queue = rows.catch(() => undefined);
      return rows;
    },
    async close() {
      clearTimeout(timer);
      child.kill('SIGKILL');
      await ended;
    },
  };
}

/** DuckDB in a process of its own. Before any SQL of the evidence runs, it loses all access and cannot regain it. */
export function duckdbEngine(
  limits: Partial<EngineLimits> = {},
  script = packageFile('dist/adapters/duckdb-process.js'),
): Engine {
  const { memoryMib = 3072, diskMib = 20_480, seconds = 600 } = limits;
  return async (files, folder) => {
    const session = startProcess(script, folder, seconds);
    const settings = [
      `memory_limit = '${memoryMib}MiB'`,
      `temp_directory = ${quoted(folder)}`,
      `max_temp_directory_size = '${diskMib}MiB'`,
      `allowed_paths = [${files.map(quoted).join(', ')}]`,
      'allow_persistent_secrets = false',
      'allow_community_extensions = false',
      'enable_external_access = false',
      'lock_configuration = true',
    ];
    try {
      for (const setting of settings) await session.run(`SET ${setting}`);
      return session;
    } catch (error) {
      await session.close();
      throw error;
    }
  };
}
