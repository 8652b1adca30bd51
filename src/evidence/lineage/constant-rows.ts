import { AsyncLocalStorage } from 'node:async_hooks';
import { lacksValues, withConstantRows } from './screen-sql.js';

/** By screened SQL: the same with its constant rows. Null where different rows were taken out of equal texts. */
export type ConstantRows = Map<string, string | null>;

// SQL is screened deep inside the readers of events, servers' replies and dbt's files, which all return only what may be sealed.
const noted = new AsyncLocalStorage<ConstantRows>();

/** While `collect` runs, the constant rows that screening takes out are put into `rows`. */
export function notingConstantRows<T>(rows: ConstantRows | undefined, collect: () => T): T {
  return rows ? noted.run(rows, collect) : collect();
}

export function noteConstantRows(original: string, screened: string): void {
  const rows = noted.getStore();
  if (!rows || original === screened || !lacksValues(screened)) return;
  const whole = withConstantRows(original);
  rows.set(screened, rows.has(screened) && rows.get(screened) !== whole ? null : whole);
}
