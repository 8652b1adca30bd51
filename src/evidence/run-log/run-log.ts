import { distinct, groupsOf } from '../../base/collections.js';
import { withoutCredentials } from '../../base/credentials.js';
import type { InputFile, Screened, SourceFile } from '../../base/source-file.js';
import { readTable } from '../../base/tables/read-table.js';
import type { TableRow } from '../../base/tables/table-row.js';
import { csvBytes } from '../../base/tables/write-csv.js';
import { listed } from '../../base/wording.js';
import type { Series } from '../../format/bundle-info.js';
import type { Finding } from '../../format/notices.js';
import { ROWS_SET_ASIDE, type ScopedRows, scopedRows } from '../row-scope.js';
import { scopeRuleOf } from '../scope-columns.js';
import { doubtfulTimes, notApplied, unitFindings } from '../table-findings.js';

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
  const run = row.text('run') ?? null;
  return {
    run,
    table: row.requiredText('table'),
    row_count: row.count('row_count') ?? null,
    rows_rejected: row.count('rows_rejected') ?? null,
    rejection_reason: row.text('rejection_reason') ?? null,
    control_total: row.amount('control_total') ?? null,
    source_location: row.text('source_location') ?? null,
    source_version: row.text('source_version') ?? null,
    source_sha256: hash ?? null,
    // Without a run, the time decides whether the row counts.
    time: run ? row.informingInstant('time').value : (row.instant('time') ?? null),
    line: row.line,
  };
}

/** Control totals are compared from stage to stage, and never converted. */
function mixedCurrencies(name: string, scoped: ScopedRows<Column>): Finding[] {
  const currencies = distinct(scoped.rows.flatMap((row) => scoped.currenciesOf(row, 'control_total')));
  const problem = `its totals in ${listed(currencies)} are compared as they are`;
  return currencies.length > 1 ? [notApplied(name, 'currency', problem)] : [];
}

/**
 * The log as plain CSV, with only the known columns and this filing's rows. A log that cannot be read is not stored.
 * Without a `series`, every row is kept.
 */
export function screenRunLog(file: InputFile, series?: Series): Screened {
  const table = readLogTable(file);
  const { columns, otherHeaders } = table;
  const scoped = scopedRows(file.name, table, series);
  const { rows, setAside } = scoped;
  const removed = new Set(otherHeaders.map((header) => `column ${header}`));
  if (setAside.length > 0) removed.add(ROWS_SET_ASIDE);
  const records = rows.map(entryOf).map((entry) =>
    columns.map((column) => {
      const text = String(entry[column] ?? '');
      const safe = withoutCredentials(text);
      if (safe !== text) removed.add(`credentials in ${column}`);
      return safe;
    }),
  );
  const findings = [
    ...scoped.findings,
    ...unitFindings(file.name, table),
    ...doubtfulTimes(file.name, rows, 'time'),
    ...mixedCurrencies(file.name, scoped),
  ];
  return { bytes: csvBytes([columns, ...records]), extension: 'csv', removed: [...removed].sort(), findings };
}

export function hasScopeColumns(file: InputFile): boolean {
  return readLogTable(file).otherHeaders.some(scopeRuleOf);
}

export function readRunLog(file: SourceFile): RunLogFile {
  const tables = groupsOf(readLogTable(file).rows.map(entryOf), ({ table }) => table);
  return { status: 'read', member: file.member, tables };
}
