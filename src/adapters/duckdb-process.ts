// The process in which DuckDB runs. It is given no environment, and takes one statement at a time from its parent.
import type { DuckDBConnection } from '@duckdb/node-api';

let connection: DuckDBConnection | undefined;

async function answer(sql: string): Promise<unknown> {
  if (!connection) {
    const { DuckDBInstance } = await import('@duckdb/node-api');
    const options = { autoinstall_known_extensions: 'false', autoload_known_extensions: 'false' };
    connection = await (await DuckDBInstance.create(':memory:', options)).connect();
  }
  const rows = (await connection.runAndReadAll(sql)).getRows();
  return rows.map((row) => row.map((value) => (value === null ? null : String(value))));
}

process.on('message', (sql: string) => {
  answer(sql).then(
    (rows) => process.send?.({ rows }),
    (error: unknown) => process.send?.({ error: error instanceof Error ? error.message : '', isAbsent: !connection }),
  );
});
// An ordinary exit would wait for a running statement.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
