import { matchName } from '../base/names.js';
import type { EngineSession, Row } from '../base/recompute-ports.js';
import { headerKey } from '../base/tables/headers.js';
import { isDimensionHeader } from '../evidence/fact-index.js';
import { scopeRuleOf } from '../evidence/scope-columns.js';
import type { Bridge, PlannedMart } from '../format/generated/types.js';
import { causeOf } from './failures.js';

import { type Column, fromSql, type Relation } from './sql/relation.js';
import type { TranslatedStep } from './translate.js';

const MOST_ROWS = 1_000_000;
const MOST_DOMAIN_VALUES = 100_000;

/** Some columns of a mart, with those that say which row is whose. */
export interface MartPart {
  columns: string[];
  rows: Row[];
  /** By `bridgeKey`, where bridges were asked for. Null where a value is no sum of rows. */
  bridges?: Record<string, Bridge | null>;
}

export const bridgeKey = (line: number, column: string): string => `${line} ${headerKey(column)}`;

/** The line on which each row starts, when the part is written as CSV. */
export function linesOf({ rows }: MartPart): number[] {
  let next = 2;
  return rows.map((row) => {
    const line = next;
    next += row.join().split('\n').length;
    return line;
  });
}

/** A recomputed mart, as plain data. */
export interface MartRows {
  table: string;
  parts: MartPart[];
  /** Why a column cannot be had, by the mapping's name for it. */
  obstacles: [column: string, obstacle: string][];
  /** Rows that could not be computed, with the values that they can hold in some columns. */
  missing: { obstacle: string; domains: [column: string, values: string[]][] }[];
  assumptions: string[];
  beganAt: string[];
}

/** The mart's column that the mapping means. */
export function martColumn({ columns, lacks }: Relation, typed: string, table: string): Column {
  const [column, second] = matchName(typed, columns, ({ name }) => name);
  if (column && !second) return column;
  return { name: typed, obstacle: lacks?.(typed) ?? `The SQL of ${table} does not give one column ${typed}.` };
}

/** The columns that may say which fact a row is about. */
export function keyColumns({ columns }: Relation, mart: PlannedMart): Column[] {
  const named = new Set(mart.keys.map(headerKey));
  const amounts = new Set(mart.columns.map(headerKey));
  const isKey = (name: string) =>
    named.has(headerKey(name)) || isDimensionHeader(name) || scopeRuleOf(name) !== undefined;
  return columns.filter(({ name }) => isKey(name) && !amounts.has(headerKey(name)));
}

async function missingRows(relation: Relation, keys: Column[], session: EngineSession): Promise<MartRows['missing']> {
  const missing: MartRows['missing'] = [];
  for (const { obstacle, domains } of relation.missing) {
    const known: [string, string[]][] = [];
    for (const column of keys) {
      const domain = domains[relation.columns.indexOf(column)];
      const rows =
        domain && (await session.run(`SELECT DISTINCT * FROM (${domain}) LIMIT ${MOST_DOMAIN_VALUES}`).catch(causeOf));
      if (Array.isArray(rows) && rows.length < MOST_DOMAIN_VALUES)
        known.push([column.name, rows.flatMap(([value]) => value ?? [])]);
    }
    missing.push({ obstacle, domains: known });
  }
  return missing;
}

export async function readMart(mart: PlannedMart, step: TranslatedStep, session: EngineSession): Promise<MartRows> {
  const { table } = mart;
  const { relation, beganAt } = step;
  const assumptions = [...step.assumptions, ...mart.assumptions];
  const result: MartRows = { table, parts: [], obstacles: [], missing: [], assumptions, beganAt };
  if (step.planned.export) {
    const obstacle = `The export of ${table} is of the mart itself, so nothing is recomputed. Export the tables that it reads.`;
    return { ...result, missing: [{ obstacle, domains: [] }] };
  }
  const keys = keyColumns(relation, mart);
  result.missing = await missingRows(relation, keys, session);
  if (relation.sql === null) return result;
  const amounts = mart.columns.map((name) => ({ ...martColumn(relation, name, table), name }));
  for (const column of [...keys, ...amounts])
    if ('obstacle' in column) result.obstacles.push([column.name, column.obstacle]);
  const computed = (columns: Column[]) => columns.flatMap((column) => ('sql' in column ? column : []));

  /** A column that fails is found by halving, so that it does not take the others with it. */
  async function read(some: ReturnType<typeof computed>): Promise<void> {
    const columns = [...computed(keys), ...some];
    const list = columns.map(({ sql }) => `CAST(${sql} AS VARCHAR)`).join(', ');
    const rows = await session.run(`SELECT ${list} FROM ${fromSql(relation)} LIMIT ${MOST_ROWS + 1}`).catch(causeOf);
    if (typeof rows === 'string' && some.length > 1) {
      await read(some.slice(0, some.length >> 1));
      await read(some.slice(some.length >> 1));
    } else if (typeof rows === 'string' || rows.length > MOST_ROWS) {
      const problem = typeof rows === 'string' ? `on the way to it, ${rows}` : 'it has more than a million rows';
      for (const { name } of some) result.obstacles.push([name, `${table}.${name} cannot be recomputed: ${problem}.`]);
    } else result.parts.push({ columns: columns.map(({ name }) => name), rows });
  }

  if (computed(amounts).length > 0) await read(computed(amounts));
  return result;
}
