import type { EngineSession } from '../../base/recompute-ports.js';
import type { ColumnProfile } from '../../format/generated/types.js';
import { totalledSql } from '../export-profile.js';
import type { LoadedExport } from '../load-export.js';
import { PublishedSums } from './published-sums.js';

/** The work grows with groups of rows times sums. Beyond this, nothing is shown to be safe. */
const MOST_WEIGHTS = 2_000_000;

/** A sum over the rows of an export, as a query for each `source_row` and the `amount` that it adds. */
export type RowSum = string;

/** The total of a column, over the rows that `from` lists as `source_row`, or else over all. */
export function columnSum({ table }: LoadedExport, column: ColumnProfile, from?: string): RowSum {
  const only = from ? `WHERE rowid IN (SELECT source_row FROM ${from})` : '';
  return `SELECT rowid AS source_row, ${totalledSql(column)} AS amount FROM ${table} ${only}`;
}

/** Each row's amounts are divided by its largest, so that rows which are treated alike get equal weights. */
function weightsSql({ table, profile }: LoadedExport, sum: RowSum, number: number): string {
  const amounts = profile.columns
    .filter(({ total }) => total !== null)
    .map((one) => `abs(${totalledSql(one)}::DOUBLE)`);
  const size = `coalesce(nullif(greatest(${[0, ...amounts]}), 0), 1)`;
  return `SELECT source_row, ${number}, round(weight / max(abs(weight)) OVER (), 4)
    FROM (SELECT source_row, amount::DOUBLE / ${size} AS weight
      FROM (${sum}) JOIN ${table} ON ${table}.rowid = source_row WHERE amount <> 0)`;
}

/** For each group of rows that the sums treat alike, its size, and for each sum its weights. */
async function groupedWeights(loaded: LoadedExport, sums: RowSum[], session: EngineSession) {
  await session.run('CREATE OR REPLACE TABLE "row weights" (source_row BIGINT, number INTEGER, weight DOUBLE)');
  for (const [number, sum] of sums.entries())
    await session.run(`INSERT INTO "row weights" ${weightsSql(loaded, sum, number)}`);
  const most = Math.floor(MOST_WEIGHTS / sums.length);
  const groups = await session.run(
    `SELECT size, string_agg(number || ' ' || weight, ',') FROM "row weights" JOIN (
      SELECT min(source_row) AS source_row, count(*) AS size
      FROM (SELECT source_row, bit_xor(hash(number || ' ' || weight)) AS pattern FROM "row weights" GROUP BY source_row)
      GROUP BY pattern LIMIT ${most + 1}
    ) USING (source_row) GROUP BY source_row, size ORDER BY source_row`,
  );
  if (groups.length > most) return undefined;
  const weights = sums.map(() => new Float64Array(groups.length));
  for (const [group, [, list]] of groups.entries())
    for (const pair of list?.split(',') ?? []) {
      const [number, weight] = pair.split(' ').map(Number);
      weights[number ?? 0]?.set([weight ?? 0], group);
    }
  return { sizes: groups.map(([size]) => Number(size)), weights };
}

/**
 * Which of the `wanted` sums of an export may be published beside the `given` ones, taken in their order.
 * Undefined where the given ones by themselves come down to a row or two.
 */
export async function safeSums(
  loaded: LoadedExport,
  { given, wanted }: { given: RowSum[]; wanted: RowSum[] },
  session: EngineSession,
): Promise<Set<RowSum> | undefined> {
  const grouped = await groupedWeights(loaded, [...given, ...wanted], session);
  if (!grouped) return undefined;
  const published = new PublishedSums(grouped.sizes);
  const admitted = grouped.weights.map((weights) => published.admit(weights));
  if (admitted.slice(0, given.length).includes(false)) return undefined;
  return new Set(wanted.filter((_, at) => admitted[given.length + at]));
}
