// DuckDB by itself: reads the CSV files that a JSON file names, runs its statements, and prints the last one's rows.
import { readFileSync } from 'node:fs';
import { DuckDBInstance } from '@duckdb/node-api';

const options = { autoinstall_known_extensions: 'false', autoload_known_extensions: 'false' };
const connection = await (await DuckDBInstance.create(':memory:', options)).connect();
let rows;
for (const sql of JSON.parse(readFileSync(process.argv[2], 'utf8'))) rows = await connection.runAndReadAll(sql);
console.log(JSON.stringify(rows.getRowsJson()));
