import { wordsFor } from '../base/wording.js';
import type { LineageFilter, LineageSource, LineageStep, PipelineJob, Role } from './generated/types.js';
import { mayCarryAmount } from './roles.js';

/** Why a chain ends where it does, for people. */
const ORIGINS: Record<NonNullable<LineageSource['origin']>, string> = {
  file: 'source file',
  dbt_source: 'dbt source',
  dbt_seed: 'dbt seed',
  declared: 'declared origin',
};

/** How a step is known. */
export const BASES: Record<LineageStep['basis'], string> = {
  parsed: 'parsed from the SQL',
  emitted: 'stated by the run',
  declared: 'declared in the mapping',
  table_level: 'columns unknown',
};

const MATERIALIZATIONS = { view: 'a view', incremental: 'incremental: it holds the rows of several runs' };

export function roleText(role: Role): string {
  return mayCarryAmount({ role }) ? wordsFor({ value: 'value', unknown: 'role unknown' }, role) : role;
}

export const MAY_COME_FROM = 'may come from';

/** How a source or an input is used: `value`, or `may come from: value` where its rows may not reach the fact. */
export function usageText({ role, possible }: { role: Role; possible?: boolean }): string {
  return possible ? `${MAY_COME_FROM}: ${roleText(role)}` : roleText(role);
}

export const isKnownOrigin = (origin: string | null): boolean => origin !== null && Object.hasOwn(ORIGINS, origin);

export const originText = (origin: string | null): string => (origin ? wordsFor(ORIGINS, origin) : 'origin unknown');

export const basisText = (basis: string): string => wordsFor(BASES, basis);

export const materializationText = ({ materialization }: LineageStep): string | null =>
  materialization ? wordsFor(MATERIALIZATIONS, materialization) : null;

export const DECLARED_RUN = 'declared, not recorded';

export function codeVersionText({
  code_version: version,
  code_version_declared: isDeclared,
}: PipelineJob): string | null {
  return isDeclared ? `${version} (declared)` : version;
}

/** A column without its table, for people. */
export function columnText(column: string | null): string {
  if (column === null) return '(columns unknown)';
  return column === '*' ? '(its rows)' : column;
}

/** A column of a table or file, for people. */
export function columnName({ table, column }: { table: string; column: string | null }): string {
  if (column === null || column === '*') return `${table} ${columnText(column)}`;
  return table.includes('/') ? `${table}: ${column}` : `${table}.${column}`;
}

/** What an impact question is about: a column or, without one, the whole table. */
export function tableOrColumnName({ table, column }: { table: string; column: string | null }): string {
  return column === null ? table : columnName({ table, column });
}

/** `where: amount > 0` for each clause that drops rows. */
export function filtersOf({ filters }: { filters: readonly LineageFilter[] | null }): string[] {
  return (filters ?? []).map(({ kind, text, possible }) => `${kind}${possible ? ' (may not apply)' : ''}: ${text}`);
}

/** The origin of a table at which a chain ends; null where nothing shows that it may end there. */
export function originOf(
  { namespace, table }: { namespace: string; table: string },
  sources: readonly LineageSource[],
): LineageSource['origin'] {
  return sources.find((source) => source.namespace === namespace && source.table === table)?.origin ?? null;
}
