import { groupsOf } from '../../base/collections.js';
import { withoutCredentials } from '../../base/credentials.js';
import type { InputFile, Screened, SourceFile } from '../../base/source-file.js';
import { readTable } from '../../base/tables/read-table.js';
import type { TableRow } from '../../base/tables/table-row.js';
import { csvBytes } from '../../base/tables/write-csv.js';

const COLUMNS = {
  run: ['run id', 'pipeline run id', 'batch id'],
  table: ['table name', 'target table', 'dataset'],
  row_count: ['rows', 'rows loaded', 'rows written', 'record count', 'records loaded'],
  rows_rejected: ['rejected', 'rejected rows', 'rejected count', 'records rejected'],
  rejection_reason: ['reject reason', 'reason'],
  control_total: ['control sum'],
  source_location: ['source file', 'source path', 'source uri', 'source url', 'location'],
  source_version: ['source file version', 'source version id', 'version id'],
  source_sha256: ['source file sha256', 'source hash', 'file hash', 'sha256'],
  time: ['timestamp', 'loaded at', 'load timestamp', 'run timestamp', 'logged at', 'at', 'date'],
};
type Column = keyof typeof COLUMNS;

export type RunLogRow = ReturnType<typeof entryOf>;

export interface RunLogFile {
  status: 'read';
  member: string;
  /** By the table's name as the log gives it. */
  tables: Map<string, RunLogRow[]>;
}

export type RunLog = RunLogFile | { status: 'not_supplied' | 'unreadable' };

function readLogTable(file: InputFile) {
  return readTable(file, { columns: COLUMNS, required: ['table', 'row_count'] });
}

function entryOf(row: TableRow<Column>) {
  const hash = row
    .text('source_sha256')
    ?.toLowerCase()
    .replace(/^sha-?256[:=]/, '');
  if (hash !== undefined && !/^[0-9a-f]{64}$/.test(hash))
    throw row.problem('source_sha256 is not a SHA-256 hash. Write its 64 hexadecimal digits, or leave it empty');
  return {
    run: row.text('run') ?? null,
    table: row.requiredText('table'),
    row_count: row.count('row_count') ?? null,
    rows_rejected: row.count('rows_rejected') ?? null,
    rejection_reason: row.text('rejection_reason') ?? null,
    control_total: row.amount('control_total') ?? null,
    source_location: row.text('source_location') ?? null,
    source_version: row.text('source_version') ?? null,
    source_sha256: hash ?? null,
    time: row.instant('time') ?? null,
    line: row.line,
  };
}

/** The log as plain CSV with the known columns only. A log that cannot be read is not stored at all. */
export function screenRunLog(file: InputFile): Screened {
  const { columns, otherHeaders, rows } = readLogTable(file);
  const removed = new Set(otherHeaders.map((header) => `column ${header}`));
  const records = rows.map(entryOf).map((entry) =>
    columns.map((column) => {
      const text = String(entry[column] ?? '');
      const safe = withoutCredentials(text);
      if (safe !== text) removed.add(`credentials in ${column}`);
      return safe;
    }),
  );
  return { bytes: csvBytes([columns, ...records]), extension: 'csv', removed: [...removed].sort() };
}

export function readRunLog(file: SourceFile): RunLogFile {
  const tables = groupsOf(readLogTable(file).rows.map(entryOf), ({ table }) => table);
  return { status: 'read', member: file.member, tables };
}
