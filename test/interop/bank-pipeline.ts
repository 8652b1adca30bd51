import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join, relative, resolve } from 'node:path';
import { startPostgres } from './servers/postgres.js';
import { run } from './servers/processes.js';
import { pythonEnv } from './servers/python.js';

export const BANK = resolve(import.meta.dirname, '../../examples/bank');
const RESULTS = new Set(['recordings', 'output', 'landing', 'dbt/target', 'dbt/logs']);

export type Cycle = '2026q1' | '2026q1-corrected' | '2026q2';

export interface AmountChange {
  /** A file under `sources/`, such as `2026q1/exposures.csv`. */
  file: string;
  /** The row's first field, such as `EX-003`. */
  id: string;
  amount: string;
}

export interface BankOptions {
  /** By default all three, in order. `['2026q1']` is one quarter. */
  cycles?: readonly Cycle[];
  /** Events go to this server as well as to the files, and the requests name no event files. */
  marquezUrl?: string;
  change?: AmountChange;
}

export interface BankRun {
  /** Request files in the order in which to package them: `OUTPUT/CYCLE/MODULE/{request,supplement}.json`. */
  requests: string[];
  /** Also holds each cycle's events, as `CYCLE/lineage.jsonl`. */
  output: string;
  /** The OpenLineage namespace of the tables. */
  namespace: string;
}

function changeAmount(folder: string, { file, id, amount }: AmountChange): void {
  const path = join(folder, 'sources', file);
  const lines = readFileSync(path, 'utf8').split('\n');
  const index = lines.findIndex((line) => line.startsWith(`${id},`));
  const line = lines[index];
  if (line === undefined) throw new Error(`sources/${file} has no row ${id}.`);
  writeFileSync(path, lines.with(index, line.replace(/[^,]*$/, amount)).join('\n'));
}

function bankTools(): Promise<string> {
  const lines = readFileSync(join(BANK, 'requirements.txt'), 'utf8').split('\n');
  const requirements = lines.filter((line) => line !== '' && !line.startsWith('#'));
  return pythonEnv('bank', requirements);
}

/** Copies the example bank into an empty folder and runs it there, with the real tools and a PostgreSQL of its own. */
export async function runBankPipeline(folder: string, options: BankOptions = {}): Promise<BankRun> {
  cpSync(BANK, folder, { recursive: true, filter: (path) => !RESULTS.has(relative(BANK, path)) });
  if (options.change) changeAmount(folder, options.change);

  const bin = await bankTools();
  const postgres = await startPostgres();
  try {
    await postgres.createDatabase('corep');
    // Nothing else is inherited, so that no setting of the caller's can send events or queries elsewhere.
    const env = {
      PATH: `${bin}${delimiter}${process.env.PATH}`,
      HOME: resolve(folder),
      LANG: 'C.UTF-8',
      TZ: 'UTC',
      DO_NOT_TRACK: '1',
      PGHOST: '127.0.0.1',
      PGPORT: String(postgres.port),
      PGUSER: postgres.user,
      MARQUEZ_URL: options.marquezUrl,
    };
    await run(join(bin, 'python'), ['pipeline/run.py', ...(options.cycles ?? [])], { cwd: folder, env });
  } finally {
    await postgres.stop();
  }

  const output = resolve(folder, 'output');
  const listed: string[] = JSON.parse(readFileSync(join(output, 'requests.json'), 'utf8'));
  return {
    requests: listed.map((path) => join(output, path)),
    output,
    namespace: `postgres://127.0.0.1:${postgres.port}`,
  };
}
