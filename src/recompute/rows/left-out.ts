import type { EngineSession } from '../../base/recompute-ports.js';
import type { Narrowing } from './expanded-views.js';
import type { Gates } from './gates.js';
import { unionOf } from './tables.js';

export interface LeftOutQuestion {
  /** The database's table of the export. */
  table: string;
  /** The table of the source rows that reach the figure. */
  shares: string;
  count: number;
  gates: Gates;
  /** Given where the data is too large to send all rows through every gate. */
  narrowing?: Narrowing & { fewRows: number };
}

type Large = Required<LeftOutQuestion>;

const NO_GATE = -1;
const UNEXPLAINED = '"unexplained rows"';

const lastGates = (arrivals: string[], join = ''): string =>
  `SELECT source_row, max(gate) AS gate FROM (${unionOf(arrivals)}) AS arrivals (source_row, gate) ${join}
  WHERE source_row IS NOT NULL GROUP BY source_row`;

/** The views, for the unexplained rows only. If they are few, DuckDB may store the views that are read twice. */
function withViews(narrowing: Narrowing, isFew: boolean): string {
  const kind = isFew ? '' : 'NOT MATERIALIZED';
  const views = narrowing.views(UNEXPLAINED);
  return `WITH ${views.map(([name, sql]) => `${name} AS ${kind} (FROM (${sql}) WHERE source_row >= 0)`).join(',\n')}`;
}

/** A row of a small table, such as a rate, can be joined to millions. */
async function staysFew(narrowing: Large['narrowing'], session: EngineSession): Promise<boolean> {
  const { joins, fewRows } = narrowing;
  if (joins.length === 0) return true;
  const most = fewRows * joins.length;
  const joined = unionOf(joins.map((name) => `SELECT 1 FROM ${name}`));
  const [[count] = []] = await session.run(
    `${withViews(narrowing, false)} SELECT count(*) FROM (FROM (${joined}) LIMIT ${most + 1})`,
  );
  return Number(count) <= most;
}

/**
 * A long mart repeats each source row many times. So only the rows still unexplained are followed, and while they are
 * many, to one gate at a time from the last. DuckDB then skips the branches that cannot lead there.
 */
async function findInRounds(question: Large, name: string, session: EngineSession): Promise<void> {
  const { shares, gates, narrowing } = question;
  const keepUnexplained = (rows: string, explained: string) =>
    session.run(`CREATE OR REPLACE TABLE ${UNEXPLAINED} AS FROM ${rows} ANTI JOIN ${explained} USING (source_row)`);
  await session.run(`CREATE TABLE ${name} (source_row BIGINT, gate INTEGER)`);
  await keepUnexplained(`(${narrowing.rows})`, shares);

  const arrivals = [`SELECT source_row, ${NO_GATE} FROM ${UNEXPLAINED}`, ...gates.arrivals];
  let { count } = question;
  while (count > 0 && arrivals.length > 0) {
    const isFew = count <= narrowing.fewRows && (await staysFew(narrowing, session));
    let explained = 0;
    while (explained === 0 && arrivals.length > 0) {
      const query = lastGates(arrivals.splice(isFew ? 0 : -1));
      const [[inserted] = []] = await session.run(`INSERT INTO ${name} ${withViews(narrowing, isFew)} ${query}`);
      explained = Number(inserted);
    }
    count -= explained;
    if (count > 0) await keepUnexplained(UNEXPLAINED, name);
  }
}

/** Creates the table `name`, with each `source_row` that does not reach the figure and the `gate` that dropped it. */
export async function findLeftOut(question: LeftOutQuestion, name: string, session: EngineSession): Promise<void> {
  const { table, shares, gates, narrowing } = question;
  if (narrowing) return findInRounds({ ...question, narrowing }, name, session);
  const arrivals = [`SELECT rowid, ${NO_GATE} FROM ${table}`, ...gates.arrivals];
  await session.run(`CREATE TABLE ${name} AS ${lastGates(arrivals, `ANTI JOIN ${shares} USING (source_row)`)}`);
}
