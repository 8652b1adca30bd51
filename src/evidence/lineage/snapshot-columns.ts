import { distinct } from '../../base/collections.js';
import type { SqlInput, SqlOutput } from './sql/statement.js';

const ALWAYS_ADDED = ['dbt_scd_id', 'dbt_updated_at', 'dbt_valid_from', 'dbt_valid_to'];
const ADDED = [...ALWAYS_ADDED, 'dbt_is_deleted'];

const asCondition = (input: SqlInput): SqlInput => (input.role === 'value' ? { ...input, role: 'condition' } : input);

/** dbt adds columns to a snapshot that its query lacks. Behind `select *` they would be taken for the source's. */
export function withSnapshotColumns(query: SqlOutput): SqlOutput {
  return {
    columns: { names: distinct([...query.columns.names, ...ALWAYS_ADDED]), complete: false },
    rows: query.rows,
    picked(pick) {
      const picked = query.picked(pick);
      return picked && { ...picked, output: withSnapshotColumns(picked.output) };
    },
    column(name) {
      if (!ADDED.includes(name.toLowerCase())) return query.column(name);
      const rows = query.rows();
      if (rows.status !== 'resolved') return rows;
      return { ...rows, expression: "set by dbt's snapshot when a row changes", inputs: rows.inputs.map(asCondition) };
    },
  };
}
