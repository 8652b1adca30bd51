import { readdirSync, readFileSync } from 'node:fs';
import { corpus } from './corpus.js';
import { caseWith } from './requests.js';

/** The corpus's captured OpenLineage events, each with a column that they write and the time to ask at. */
export const CAPTURES = [
  { tool: 'dbt-postgres', table: 'customer_analytics', column: 'avg_order_value', at: '2025-11-19T00:00:00Z' },
  { tool: 'airflow', table: 'result.csv', column: 'a', at: '2024-11-27T00:00:00Z' },
  { tool: 'spark-cll', table: 'tbl1', column: 'agg', at: '2024-08-07T00:00:00Z' },
];

export function capturedEvents(tool: string): unknown[] {
  const names = readdirSync(corpus('openlineage/events', tool)).sort();
  return names.map((name) => JSON.parse(readFileSync(corpus('openlineage/events', tool, name), 'utf8')));
}

/** A one-fact filing whose mart column is the capture's. */
export function captureRequest({ table, column, at }: (typeof CAPTURES)[number], lineage: object): string {
  const mapping = JSON.stringify({ mappings: [{ concept_id: 'c0020', source_table: table, source_column: column }] });
  return caseWith(
    'plain-xbrl',
    { mapping: 'm.json', mart_values: undefined, submitted_at: at, lineage },
    { 'm.json': mapping },
  );
}
