import type { JsonObject } from '../../../base/json.js';
import type { Arm } from './constants.js';
import { type Dialect, nameKey } from './dialects.js';
import type { Outline } from './outline.js';
import { partOf } from './packing.js';
import { aliasOrColumn, missingColumn, notUnderstood, rowOrColumn, unsettled, variableOrColumn } from './problems.js';
import type { Relations } from './relations.js';
import type { Fate } from './row-pick.js';
import type { Slot } from './slots.js';
import type { SqlRelation } from './statement.js';
import { link, type Step } from './steps.js';
import { findColumn, isField, type Match, type Table } from './tables.js';

/** One statement being resolved against one set of schemas. */
export interface Context {
  dialect: Dialect;
  relations: Relations;
  /** By the mark of each SELECT. */
  outlines: ReadonlyMap<number, Outline>;
  ctes: Map<JsonObject, Table>;
  stored(relation: SqlRelation): Table;
  /** The value of a variable that the script has declared or set. */
  variable(name: string): Step | undefined;
  query(node: unknown, outer: Scope | undefined): Table;
  /** A context that resolves the queries inside a SELECT anew, since they may refer to its picked sources. */
  inside(outer: Scope | undefined): Context;
  /** Counts columns against the statement's limit. */
  spend(columns: number): void;
}

/** An entry of FROM. */
export interface Source {
  /** Its alias, or the parts of its name. */
  path: readonly string[];
  table: Table;
  /** Its node in the syntax tree. */
  entry?: JsonObject;
}

/** What is known of the rows that a SELECT reads for a pick. */
export interface Choices {
  fatesOf(arms: readonly Arm[]): Fate[];
  selects(expression: unknown): boolean;
}

/** What names mean inside one query. */
export interface Scope {
  context: Context;
  sources: readonly Source[];
  /** What `*` stands for. */
  slots: readonly Slot[];
  outer: Scope | undefined;
  /** Set for WHERE and ON, where the query's own aggregates are not allowed. */
  inCondition?: boolean;
  /** The keys of names that FROM certainly has, though no schema says so. */
  evident?: ReadonlySet<string>;
  windows?: readonly JsonObject[];
  /** Set where the SELECT is resolved for a pick. */
  choices?: Choices | undefined;
  /** A select-list alias that can be named here. `wins` where it is meant unless FROM certainly has the name. */
  alias?(name: string): { step: Step; wins: boolean } | undefined;
}

/** The sources that `t` or `s.t` can mean. Either side may leave out leading parts. */
export function sourcesCalled(scope: Scope, qualifier: readonly string[]): Source[] {
  const key = (part: string | undefined) => nameKey(part ?? '', scope.context.dialect);
  return scope.sources.filter(({ path }) => {
    const shared = qualifier.slice(-path.length);
    return path.length > 0 && shared.every((part, at) => key(part) === key(path.at(at - shared.length)));
  });
}

/** What a dotted name means. Parts after the column are fields of a structure, and count as the column. */
export function resolvePath(path: readonly string[], scope: Scope): Step {
  const { dialect } = scope.context;
  for (let level: Scope | undefined = scope; level; level = level.outer) {
    for (let length = 1; length < path.length; length++) {
      const sources = sourcesCalled(level, path.slice(0, length));
      if (sources.length === 0) continue;
      // With `from t`, the `s` of `s.t.a` may be a schema or a structure.
      if (dialect.dottedFields && sources.some((source) => source.path.length < length))
        return notUnderstood(`the name ${path.join('.')}, with more parts than its table has in FROM`);
      const slots = sources.flatMap(({ table }) => table.slots);
      const column = findColumn(slots, path[length] ?? '', dialect)?.step ?? missingColumn(path.join('.'));
      return path.length > length + 1 ? partOf([link(column)]) : column;
    }
  }
  if (path.length > 1 && !dialect.dottedFields)
    return notUnderstood(`the name ${path.join('.')} without its table in FROM`);
  const column = resolveName(path[0] ?? '', scope);
  return path.length > 1 ? partOf([link(column)]) : column;
}

/** PostgreSQL refuses a name that is both. Elsewhere a condition means the variable if the recorded columns lack the name. */
function meansVariable(matches: readonly Match[], searched: readonly Slot[], scope: Scope): boolean {
  if (matches.some(({ certain }) => certain)) return false;
  const isRecorded = searched.some((slot) => isField(slot) && slot.fromSchema);
  return (
    matches.length === 0 || scope.context.dialect.grammar === 'postgresql' || Boolean(scope.inCondition && isRecorded)
  );
}

function meansColumn(matches: readonly Match[], { context }: Scope): boolean {
  return (
    matches.some(({ certain }) => certain) &&
    ['oracle', 'bigquery', 'snowflake', 'postgresql'].includes(context.dialect.grammar)
  );
}

function resolveName(name: string, scope: Scope): Step {
  const matches: Match[] = [];
  const searched: Slot[] = [];
  for (let level: Scope | undefined = scope; level; level = level.outer) {
    const match = findColumn(level.slots, name, scope.context.dialect);
    // In a database that is not known, an alias may come before a column of its name, as in ClickHouse.
    const columnWins = match?.certain && scope.context.dialect.grammar !== 'generic';
    const alias = columnWins || level !== scope ? undefined : level.alias?.(name);
    if (alias) return match && !alias.wins ? aliasOrColumn(name, level.slots) : alias.step;
    if (!match?.certain && sourcesCalled(level, [name]).length > 0)
      return match ? rowOrColumn(name, level.slots) : notUnderstood(`the whole row ${name} as a value`);
    if (match) matches.push(match);
    searched.push(...level.slots);
    if (match?.certain || (match && level.evident?.has(nameKey(name, scope.context.dialect)))) break;
  }
  const variable = scope.context.variable(name);
  if (variable && meansVariable(matches, searched, scope)) return variable;
  if (variable && !meansColumn(matches, scope)) return variableOrColumn(name, searched);
  const [nearest, ...farther] = matches;
  if (!nearest) return missingColumn(name);
  // A subquery on the outer query's own table has the column if the outer one does.
  return farther.every((match) => match.step === nearest.step) ? nearest.step : unsettled(name, searched);
}
