import Big from 'big.js';
import { add, subtract } from '../../base/decimal.js';
import { EvidenceError } from '../../base/errors.js';
import { compareText } from '../../base/json.js';
import { grouped } from '../../base/wording.js';
import type { OpenBundle } from '../../bundle/open-bundle.js';
import type { DiffChange, Keys, MovedRow, RecomputationPlan } from '../../format/generated/types.js';
import type { RecomputePorts } from '../../recompute/database.js';
import type { Figure } from '../../recompute/rows/figure.js';
import type { SourceRows } from '../../recompute/rows/source-rows.js';
import { sealedPlan } from '../recompute/recompute-bundle.js';
import { type RowsQuestion, rowsQuestion, withRows } from './rows.js';

type Why = Pick<DiffChange, 'rows' | 'rows_summary' | 'no_rows'>;

/** What the rows of one export add to a figure, by their keys. */
interface Shares {
  table: string;
  key: string[];
  total: string;
  rounding: string;
  parts: Map<string, string>;
}

interface Side {
  value: string;
  /** The largest first. */
  tables: Shares[];
}

type Pair = [before: Shares, after: Shares];

const MOST_ROWS = 2_000_000;
const MOST_TABLES = 10;
const MOST_CHANGES = 20;
const OWN_ERRORS = ['NOT_RECOMPUTABLE', 'QUERY_AMBIGUOUS', 'CELL_NOT_FILED'];

const cannot = (message: string): EvidenceError => new EvidenceError('NOT_RECOMPUTABLE', message);

async function sharesOf(source: SourceRows): Promise<Shares> {
  const { table, loaded, sums, rowCount } = source.traced;
  const key = loaded.key.map(({ name }) => name).sort(compareText);
  if (rowCount > MOST_ROWS)
    throw cannot(`Over ${grouped(MOST_ROWS)} rows of ${table} count. Save both lists with \`rows --output\`.`);
  const parts = new Map<string, string>();
  for await (const page of source.rows())
    for (const row of page) {
      // Rows that share a key count as one.
      const name = JSON.stringify(key.map((column) => row.key[column]));
      const [earlier, part] = [parts.get(name), row.contribution ?? '0'];
      parts.set(name, earlier === undefined ? part : add(earlier, part));
    }
  return { table, key, total: '0', rounding: '0', ...sums, parts };
}

async function sideOf({ value, additive, reason, tables }: Figure): Promise<Side> {
  if (!additive) throw cannot(`The figure is not a sum of rows. ${reason}`);
  const shares: Shares[] = [];
  for (const source of tables) shares.push(await sharesOf(source));
  return { value, tables: shares };
}

function movedIn(before: Shares, after: Shares, withOldSql: Shares | undefined): MovedRow[] {
  return [...new Set([...before.parts.keys(), ...after.parts.keys()])].flatMap((name) => {
    const [old = null, now = null] = [before.parts.get(name), after.parts.get(name)];
    if (old === now) return [];
    const values: string[] = JSON.parse(name);
    const key: Keys = Object.fromEntries(after.key.map((column, at) => [column, values[at] ?? '']));
    const row = { table: after.table, key, before: old, after: now, difference: subtract(now ?? '0', old ?? '0') };
    return withOldSql ? { ...row, with_old_sql: withOldSql.parts.get(name) ?? null } : row;
  });
}

/**
 * Joined tables each explain the same movement, and tables in a union each a part of it. So this takes the first set
 * of them, with the largest if possible, whose rows make up both values. Failing that, it takes the largest.
 */
function explaining(pairs: Pair[], before: Side, after: Side): Pair[] {
  const some = pairs.slice(0, MOST_TABLES);
  const sets = Array.from({ length: 2 ** some.length }, (_, bits) => some.filter((_, at) => bits & (1 << at)));
  const makesUp = ({ value }: Side, set: Pair[], side: 0 | 1): boolean =>
    set.reduce((sum, pair) => add(sum, pair[side].total), set[0]?.[side].rounding ?? '0') === value;
  const isWhole = (set: Pair[]): boolean => set.length > 0 && makesUp(before, set, 0) && makesUp(after, set, 1);
  const fewestFirst = sets.sort((a, b) => Number(b[0] === pairs[0]) - Number(a[0] === pairs[0]) || a.length - b.length);
  return fewestFirst.find(isWhole) ?? pairs.slice(0, 1);
}

const counterpart = (now: Shares, side: Side | undefined): Shares | undefined =>
  side?.tables.find(({ table, key }) => table === now.table && key.length > 0 && key.join() === now.key.join());

function movedRows(before: Side, after: Side, withOldSql: Side | undefined): MovedRow[] {
  const pairs = after.tables.flatMap((now): Pair[] => {
    const old = counterpart(now, before);
    return old ? [[old, now]] : [];
  });
  if (pairs.length === 0) throw cannot('No export has the same `key` in both bundles, so no rows can be paired.');
  return explaining(pairs, before, after)
    .flatMap(([old, now]) => movedIn(old, now, counterpart(now, withOldSql)))
    .map((row) => ({ row, size: new Big(row.difference).abs() }))
    .sort((a, b) => b.size.cmp(a.size))
    .map(({ row }) => row);
}

/** The earlier SQL, with the later reference date, on the later exports. Undefined where that is the later SQL. */
async function oldSqlOnNewData(before: RowsQuestion, after: RowsQuestion): Promise<RecomputationPlan | undefined> {
  const [old, now] = [await sealedPlan(before.bundle, before.fact), await sealedPlan(after.bundle, after.fact)];
  const [oldDate, newDate] = [before, after].map(({ bundle }) => `'${bundle.info.series.referenceDate}'`);
  const laterOf = (table: string) => now?.steps.find((step) => step.table === table);
  const steps = old?.steps.map((step) => {
    // The profile is left out, since the earlier SQL may name other columns.
    if (step.export) return { ...step, export: laterOf(step.table)?.export, profile: undefined };
    return { ...step, sql: step.sql?.replaceAll(`${oldDate}`, `${newDate}`) };
  });
  const isSame = steps?.every(({ table, sql }) => laterOf(table)?.sql === sql);
  return old && steps && !isSame ? { ...old, steps } : undefined;
}

function reasonOf(error: unknown): string {
  if (error instanceof EvidenceError && OWN_ERRORS.includes(error.code)) return error.message;
  throw error;
}

async function whyMoved(change: DiffChange, bundles: [OpenBundle, OpenBundle], ports: RecomputePorts): Promise<Why> {
  const query = { text: change.cell, where: change.keys };
  const [first, second] = [await rowsQuestion(bundles[0], query), await rowsQuestion(bundles[1], query)];
  const read = (question: RowsQuestion) => withRows(question, ports, ({ figure }) => sideOf(figure));
  const [before, after] = [await read(first), await read(second)];
  const plan = change.logic === 'unchanged' ? undefined : await oldSqlOnNewData(first, second);
  const tried = plan && (await read({ bundle: second.bundle, fact: first.fact, plan }).catch(reasonOf));
  const withOldSql = typeof tried === 'string' ? undefined : tried;
  const rows = movedRows(before, after, withOldSql);
  const rest = rows.reduce((left, { difference }) => subtract(left, difference), subtract(after.value, before.value));
  const old = tried && { with_old_sql: withOldSql?.value ?? null };
  return { rows, rows_summary: { before: before.value, after: after.value, rest, ...old } };
}

/** The changes, each with the source rows that moved it, or with why those cannot be given. */
export async function* withMovedRows(
  changes: AsyncIterable<DiffChange>,
  bundles: [OpenBundle, OpenBundle],
  ports: RecomputePorts,
): AsyncIterable<DiffChange> {
  let count = 0;
  for await (const change of changes) {
    if (!change.before_fact || !change.after_fact) yield change;
    else if (++count > MOST_CHANGES)
      yield { ...change, no_rows: `Only the first ${MOST_CHANGES} changes get their rows. Name fewer cells.` };
    else
      yield { ...change, ...(await whyMoved(change, bundles, ports).catch((error) => ({ no_rows: reasonOf(error) }))) };
  }
}
