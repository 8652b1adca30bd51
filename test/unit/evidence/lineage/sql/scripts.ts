import { screenSql } from '../../../../../src/evidence/lineage/screen-sql.js';
import { parse } from './tracing.js';

/** As schema facets give them, so never known to be complete. */
const COLUMNS = {
  loans: 'loan_id cpty_id amount ccy product rep_date rw provision',
  rwa: 'loan_id ead rwa',
  big: 'loan_id ead',
  fx: 'ccy rate rate_date',
  coll: 'coll_id loan_id mv haircut',
  adj: 'loan_id delta',
  cpty: 'cpty_id parent_id name country rating sector',
};

const lastName = (relation) => relation?.parts.at(-1).toLowerCase();
const columnsOf = (relation) => ({ names: COLUMNS[lastName(relation)]?.split(' ') ?? [], complete: false });

/**
 * The value sources of `table.column` after a script, or why they are not known.
 * A bare column is one of the script's last query. The table's own earlier values are left out.
 */
export function valueSources({ dialect, sql, column: wanted }): string[] | { reason: string } {
  const [column, table] = wanted.split('.').reverse();
  const parsed = parse(screenSql(sql).sql, dialect);
  if (parsed.status !== 'parsed') return parsed;
  const writing = parsed.statements.filter(({ target }) => lastName(target) === table);
  const replaced = writing.findLastIndex(({ writes }) => writes !== 'append' && writes !== 'merge');
  const results = writing.slice(Math.max(replaced, 0)).map((one) => one.resolve(columnsOf).column(column));
  const open = results.find((result) => result.status === 'unresolved');
  if (open) return open;
  if (results.every(({ status }) => status === 'absent')) return { reason: 'No statement writes it.' };
  const inputs = results.flatMap((result) => (result.status === 'resolved' ? result.inputs : []));
  const values = inputs.filter(({ role, relation }) => role === 'value' && lastName(relation) !== table);
  return [...new Set(values.map((input) => `${lastName(input.relation)}:${input.column?.toLowerCase()}`))].sort();
}
