import { open } from 'node:fs/promises';
import { parse } from 'csv-parse/sync';
import type { EngineSession } from '../base/recompute-ports.js';
import type { SourceExport } from '../format/generated/types.js';
import { Obstacle } from './sql/obstacle.js';
import { quotedText } from './sql/tree.js';

const HEAD_BYTES = 1 << 20;
const DELIMITERS = [',', ';', '\t', '|'];

/** How DuckDB reads an export. Its columns are called `c0`, `c1` and so on. */
export interface ExportFile {
  headers: string[];
  /** What stands after FROM, for the file at some path. */
  reader(path: string): string;
}

export const unreadableExport = ({ name, table }: SourceExport, problem: string): Obstacle =>
  new Obstacle(`${name}, the export of ${table}, cannot be read: ${problem}.`, true);

async function headOf(path: string): Promise<Buffer> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES), 0, HEAD_BYTES, 0).finally(() => file.close());
  return buffer.subarray(0, bytesRead);
}

function headersBy(delimiter: string, head: Buffer): string[] {
  try {
    return parse(head, { delimiter, bom: true, to: 1 })[0] ?? [];
  } catch {
    return [];
  }
}

/** Nothing is guessed from the rows. As in PostgreSQL's own CSV, an empty field is NULL and `""` is an empty text. */
async function csvFile(source: SourceExport, path: string): Promise<ExportFile> {
  const head = await headOf(path);
  if (head.includes(0))
    throw unreadableExport(source, 'it is neither Parquet nor CSV in UTF-8. Export it as one of those');
  const readings = DELIMITERS.map((delimiter) => ({ delimiter, headers: headersBy(delimiter, head) }));
  const { delimiter, headers } = readings.reduce((best, next) =>
    next.headers.length > best.headers.length ? next : best,
  );
  if (headers.length === 0)
    throw unreadableExport(source, 'its first line is no header. Put the names of the columns there');
  if (headers.some((header) => header !== header.trim()))
    throw unreadableExport(
      source,
      'it has spaces beside its separators, which may or may not be data. Export it without them',
    );
  const options = [
    `columns = {${headers.map((_, at) => `c${at}: 'VARCHAR'`).join(', ')}}`,
    `delim = '${delimiter}', quote = '"', escape = '"', header = true`,
    "auto_detect = false, allow_quoted_nulls = false, compression = 'none', hive_partitioning = false",
  ];
  return { headers, reader: (at) => `read_csv(${quotedText(at)}, ${options.join(', ')})` };
}

async function parquetFile(path: string, session: EngineSession): Promise<ExportFile> {
  const read = (at: string): string => `read_parquet(${quotedText(at)}, hive_partitioning = false)`;
  const headers = (await session.run(`DESCRIBE SELECT * FROM ${read(path)}`)).map(([name]) => name ?? '');
  return {
    headers,
    reader: (at) => `${read(at)} AS exported (${headers.map((_, position) => `c${position}`).join(', ')})`,
  };
}

export function openExport(source: SourceExport, path: string, session: EngineSession): Promise<ExportFile> {
  return source.format === 'parquet' ? parquetFile(path, session) : csvFile(source, path);
}
