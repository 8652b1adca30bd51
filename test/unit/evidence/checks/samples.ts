// Small reports in the tools' layouts, written for these tests. The corpus suite reads the tools' real output.

import type { JsonObject } from '../../../../src/base/json.js';
import type { SourceFile } from '../../../../src/base/source-file.js';
import type { AssertionEvent } from '../../../../src/evidence/assertion-event.js';
import { type CheckEvidence, type Checks, interpretChecks } from '../../../../src/evidence/checks/interpret-checks.js';
import { screenReport } from '../../../../src/evidence/checks/screen-report.js';
import { SQL } from '../../../../src/evidence/lineage/events.js';
import type { PinnedTable, TracePath } from '../../../../src/evidence/trace-path.js';
import { conform } from '../../../../src/format/schemas.js';

const NAMESPACE = 'postgres://warehouse:5432';
export const at = (clock: string, day = '2026-05-11') => `${day}T${clock}:00.000000Z`;
export const codes = (notices: { code: string }[]) => notices.map(({ code }) => code);

export const screen = (name: string, bytes: Buffer, filingName = 'filing.xbrl') =>
  screenReport({ name, bytes }, { filingName, sql: SQL });

export function screened(name: string, content: unknown, filingName = 'filing.xbrl'): SourceFile {
  const bytes = Buffer.isBuffer(content)
    ? content
    : Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));
  return { name, bytes: screen(name, bytes, filingName).bytes, member: `data/sources/validation/${name}` };
}

export function pinned(table: string, more: Partial<PinnedTable> = {}): PinnedTable {
  const producer = { runId: `run-${table}`, startedAt: at('08:00'), endedAt: at('08:05'), rowCount: null };
  return {
    namespace: NAMESPACE,
    table,
    isFile: false,
    producer,
    readAt: at('09:00'),
    replacedAt: null,
    upstream: [],
    ...more,
  };
}

export const MART = pinned('bank.mart.own_funds');
export const RAW = pinned('bank.raw.instruments');
export const FILING_RUN = { runId: 'filing', startedAt: at('09:00'), endedAt: at('09:01') };

export function pathOver(...tables: [PinnedTable, string[] | null][]): TracePath {
  return {
    martTable: 'mart.own_funds',
    martColumn: 'cet1',
    complete: true,
    tables: tables.map(([table, columns]) => ({
      ...table,
      columns: (columns ?? []).map((name) => ({ name, role: 'value' })),
      columnsKnown: columns !== null,
    })),
  };
}

/** Screens and interprets the files, and holds the summary to its schema. */
export function interpret(files: Record<string, unknown>, more: Partial<CheckEvidence> = {}): Checks {
  const checks = interpretChecks({
    reports: Object.entries(files).map(([name, content]) => screened(name, content, more.filing?.name)),
    assertions: [],
    filing: { name: 'filing.xbrl', referenceDate: '2026-03-31' },
    lineage: { filingRun: FILING_RUN, tables: [MART, RAW] },
    ties: [],
    waivers: [],
    ...more,
  });
  conform('validation-summary', checks.summary, 'The summary');
  return checks;
}

export const entry = (code: string, level: string, text: string, refs: JsonObject[] = []) => ({
  code,
  level,
  refs,
  message: { text: `[${code}] ${text}`, args: {} },
});

export const loaded = (file = 'filing.xbrl', time = '2026-05-11T09:10:00') =>
  entry('info', 'info', `loaded in 0.20 secs at ${time} - /srv/${file} `, [{ href: `/srv/${file}` }]);
export const validated = entry('info', 'info', 'validated in 0.03 secs - filing ');
export const arelle = (...entries: JsonObject[]) => ({ log: [loaded(), ...entries, validated] });

export const expectation = (
  type: string,
  kwargs: JsonObject,
  success = true,
  result: JsonObject = { element_count: 5 },
) => ({
  success,
  expectation_config: { type, kwargs },
  result,
});
export const notNull = (column: string, success = true) =>
  expectation('expect_column_values_to_not_be_null', { column }, success);

export function gx(results: JsonObject[], meta: JsonObject = {}) {
  return {
    success: results.every(({ success }) => success),
    suite_name: 'instruments',
    statistics: { evaluated_expectations: results.length },
    results,
    meta: { validation_time: at('08:30'), batch_spec: { schema_name: 'raw', table_name: 'instruments' }, ...meta },
  };
}

export const dbtMetadata = (kind: string, more: JsonObject = {}) => ({
  dbt_schema_version: `https://schemas.getdbt.com/dbt/${kind}/v6.json`,
  invocation_id: 'one',
  project_name: 'bank',
  adapter_type: 'postgres',
  generated_at: at('08:30'),
  ...more,
});

export function model(folder: string, name: string, parents: string[] = [], more: JsonObject = {}): JsonObject {
  const node = {
    resource_type: 'model',
    name,
    alias: name,
    database: 'bank',
    schema: folder,
    fqn: ['bank', folder, name],
  };
  return {
    [`model.bank.${name}`]: { ...node, config: { materialized: 'table' }, depends_on: { nodes: parents }, ...more },
  };
}

export function source(name: string, more: JsonObject = {}): JsonObject {
  const node = { resource_type: 'source', name, identifier: name, source_name: 'raw', database: 'bank', schema: 'raw' };
  return { [`source.bank.raw.${name}`]: { ...node, ...more } };
}

export function dbtTest(name: string, on: string, column: string, more: JsonObject = {}): JsonObject {
  const node = { resource_type: 'test', name, attached_node: on, column_name: column, depends_on: { nodes: [on] } };
  return { [`test.bank.${name}`]: { ...node, test_metadata: { name: 'not_null' }, ...more } };
}

export const manifest = (nodes: JsonObject[], metadata: JsonObject = {}) => ({
  metadata: dbtMetadata('manifest', metadata),
  nodes: Object.assign({}, ...nodes),
});

export const runResults = (
  statuses: Record<string, string>,
  args: JsonObject = { which: 'build' },
  metadata: JsonObject = {},
) => ({
  metadata: dbtMetadata('run-results', metadata),
  args,
  results: Object.entries(statuses).map(([name, status]) => ({
    unique_id: name.includes('.') ? name : `test.bank.${name}`,
    status,
    failures: 0,
  })),
});

export const OWN_FUNDS = 'model.bank.own_funds';
export const PROJECT = manifest([model('mart', 'own_funds'), dbtTest('filled', OWN_FUNDS, 'cet1')]);

export function asserted(assertions: JsonObject[], more: Partial<AssertionEvent> = {}): AssertionEvent {
  const dataset = { namespace: NAMESPACE, table: MART.table };
  return {
    runId: 'tests',
    job: 'own_funds.test',
    time: at('08:40'),
    dataset,
    facet: { assertions },
    member: 'data/sources/events.jsonl',
    ...more,
  };
}
