import { REMOVED } from '../../../base/credentials.js';
import { asArray, asObject, asObjects, asText, type JsonObject } from '../../../base/json.js';
import { withColumnNames } from './column-names.js';
import { linksOf } from './expressions.js';
import { joinUsing } from './join-using.js';
import type { Joined } from './joined.js';
import { ROW_MAKERS } from './known-functions.js';
import { strangeKey } from './node-keys.js';
import type { Outline } from './outline.js';
import { pickOnce, unfollowed } from './picking.js';
import { pivotTable } from './pivots.js';
import { notUnderstood } from './problems.js';
import { isDual } from './relations.js';
import { rowMakerTable } from './row-makers.js';
import type { RowPick } from './row-pick.js';
import { type Context, type Scope, sourcesCalled } from './scope.js';
import { link, step } from './steps.js';
import { functionName, innerNode, isPresent, isQuery, membersOf, nameOf, namesOf, nodeOf } from './syntax-tree.js';
import { opaqueTable, type Table, withFixedRows } from './tables.js';
import type { Excerpt } from './tokens.js';
import { unpivotTable } from './unpivots.js';

interface FromPosition {
  context: Context;
  outer: Scope | undefined;
  /** The entries to the left, which a lateral entry can read. */
  left: Scope | undefined;
  lateral: boolean;
  /** Used up in the order in which they are written. */
  calls: Outline['rowMakers'];
  picks: EntryPicks | undefined;
}

/** The rows that are picked from each entry of FROM, by its node. */
export type EntryPicks = ReadonlyMap<JsonObject | undefined, RowPick>;

interface Naming {
  alias?: unknown;
  columns?: unknown;
}

const NOTHING: Joined = { sources: [], slots: [], rows: [] };
const PLAIN_JOIN = /^(Inner|Left|Right|Full|Outer|Cross|Natural.*|.*Semi|.*Anti|.*Apply|.*Lateral|AsOf.*|Straight)$/;

export function scopeOf({ sources, slots }: Joined, context: Context, outer: Scope | undefined): Scope {
  return { context, sources, slots, outer };
}

export function beside(a: Joined, b: Joined): Joined {
  return { sources: [...a.sources, ...b.sources], slots: [...a.slots, ...b.slots], rows: [...a.rows, ...b.rows] };
}

/** `entries` are those before the first JOIN; the parser gives later commas as joins. */
export function readFrom(
  from: {
    entries: readonly unknown[];
    joins?: unknown;
    views?: unknown;
    calls?: Outline['rowMakers'];
    picks?: EntryPicks;
  },
  context: Context,
  outer: Scope | undefined,
): Joined {
  const views = asObjects(from.views).map(({ this: call, table_alias: alias, column_aliases }) => ({
    this: { alias: { this: call, alias, column_aliases } },
    kind: 'Cross',
  }));
  const entries = from.entries.map((entry) => ({ this: entry, kind: 'Implicit' }));
  const place = { context, outer, left: outer, lateral: false, calls: [...(from.calls ?? [])], picks: from.picks };
  return readJoins([...entries, ...asObjects(from.joins), ...views], place);
}

function readJoins(joins: readonly JsonObject[], place: FromPosition): Joined {
  const { context, outer } = place;
  // A comma binds less tightly than JOIN, so USING looks only at what follows the last one.
  let earlier = NOTHING;
  let current = NOTHING;
  const deferred: unknown[] = [];
  for (const join of joins) {
    const kind = asText(join.kind) ?? '';
    const left = scopeOf(beside(earlier, current), context, place.left);
    const right = readEntry(join.this, {}, { ...place, left, lateral: /Apply|Lateral/.test(kind) });
    context.spend(left.slots.length + right.slots.length);
    if (kind === 'Implicit') {
      earlier = beside(earlier, current);
      current = right;
      continue;
    }
    const shares = isPresent(join.using) || kind.startsWith('Natural');
    const joined = shares ? joinUsing(current, right, join, context.dialect) : beside(current, right);
    // Only PostgreSQL is known to hide the entries before a comma from ON.
    const scope = scopeOf(
      context.dialect.grammar === 'postgresql' ? joined : beside(earlier, joined),
      context,
      place.left,
    );
    const condition = step(() => linksOf([join.on, join.match_condition], { ...scope, inCondition: true }));
    if (join.deferred_condition) deferred.push(join.on);
    else joined.rows.push(link(condition, 'join'));
    if (!PLAIN_JOIN.test(kind) || strangeKey('join', join)) joined.rows.push(link(notUnderstood('this kind of join')));
    current = /Semi|Anti/.test(kind) ? { ...(kind.startsWith('Right') ? right : current), rows: joined.rows } : joined;
  }
  const all = beside(earlier, current);
  const deferredConditions = step(() => linksOf(deferred, scopeOf(all, context, outer)));
  all.rows.push(link(deferredConditions, 'join'));
  return all;
}

function readEntry(entry: unknown, given: Naming, place: FromPosition): Joined {
  const { context } = place;
  const node = innerNode(entry);
  const { kind, body } = node;
  const own = body.alias_quoted ? { name: body.alias, quoted: true } : body.alias;
  const naming = {
    alias: given.alias ?? own,
    columns: [given.columns, body.column_aliases, body.alias_columns].find(isPresent),
  };
  const [call, definition] = membersOf(entry).map(nodeOf);
  if (kind === 'alias') return readEntry(body.this, naming, place);
  if (kind === 'lateral') return readEntry(body.this, naming, { ...place, lateral: true });
  if (kind === 'function' && functionName(node) === 'table') return readEntry(asArray(body.args)[0], naming, place);
  if (kind === 'tuple' && call && definition?.kind === 'table_alias') {
    const columns = asArray(definition.body.columns).map((column) => nodeOf(column).body.name ?? nodeOf(column).body);
    return readEntry({ [call.kind]: call.body }, { alias: nodeOf(definition.body.this).body, columns }, place);
  }
  const alias = nameOf(naming.alias, context.dialect);
  const columns = namesOf(naming.columns, context.dialect);
  const named = (whole: Table, path: string[] = []): Joined => {
    const pick = place.picks?.get(body);
    const { table } = pick ? (pickOnce(whole, pick) ?? unfollowed(whole, pick)) : { table: whole };
    return {
      sources: [{ path: alias ? [alias] : path, table, entry: body }],
      slots: table.slots,
      rows: [link(table.rows)],
    };
  };
  if (kind === 'joined_table' && !isPresent(body.lateral_views) && columns.length === 0) {
    const inner = readJoins([{ this: body.left, kind: 'Implicit' }, ...asObjects(body.joins)], place);
    const count = step(() => inner.sources.map(({ table }) => link(table.count)));
    return alias ? named({ slots: inner.slots, rows: step(() => inner.rows, { selectsRows: true }), count }) : inner;
  }
  if (kind === 'table') {
    const path = pathOfTable(body, context);
    const table = isArrayOfEntry(path, place)
      ? opaqueTable(notUnderstood(`the array ${path.join('.')} without UNNEST`))
      : tableNamed(body, context);
    return named(withColumnNames(table, columns), path);
  }
  if (isQuery(entry)) {
    // DuckDB makes a subquery lateral without the word.
    const lateral = place.lateral || body.lateral || context.dialect.grammar === 'duckdb';
    const table = context.query(entry, lateral ? place.left : place.outer);
    return named(withColumnNames(table, columns));
  }
  if (kind === 'pivot' || kind === 'unpivot') {
    const strange = strangeKey(kind, body);
    if (strange) return named(opaqueTable(notUnderstood(strange)));
    const source = readEntry(body.this, {}, place);
    const turn = kind === 'pivot' ? pivotTable : unpivotTable;
    const table = turn(body, source, takeCall(kind, place), scopeOf(source, context, undefined));
    return named(withColumnNames(table, columns));
  }
  const name = functionName(node);
  if (!ROW_MAKERS.has(name) || !place.left) return named(opaqueTable(notUnderstood(`"${name}" in FROM`)));
  return named(rowMakerTable(node, { alias, columns, text: takeCall(name, place) }, place.left), [name]);
}

function takeCall(name: string, { calls }: FromPosition): Excerpt | undefined {
  const at = calls.findIndex((written) => name.startsWith(written.name));
  return at < 0 ? undefined : calls.splice(at, 1)[0]?.call;
}

// These dialects read `from t, t.items` as the elements of t's column.
function isArrayOfEntry(path: readonly string[], { context, left }: FromPosition): boolean {
  if (path.length < 2 || !['bigquery', 'redshift'].includes(context.dialect.grammar)) return false;
  for (let level = left; level; level = level.outer) if (sourcesCalled(level, path.slice(0, 1)).length > 0) return true;
  return false;
}

function pathOfTable(reference: JsonObject, { dialect }: Context): string[] {
  const path = namesOf([reference.catalog, reference.schema, reference.name], dialect);
  return dialect.grammar === 'bigquery' ? path.flatMap((part) => part.split('.')) : path;
}

function tableNamed(reference: JsonObject, context: Context): Table {
  const name = asText(asObject(reference.name).name) ?? '';
  if (strangeKey('table', reference))
    return opaqueTable(notUnderstood(`a sample, a partition or an earlier version of ${name}`));
  if (name.includes('*') || name === REMOVED) return opaqueTable(notUnderstood(`${name} in place of a table's name`));
  const cte = context.relations.cteOf.get(reference);
  if (!cte && isDual(reference, context.dialect)) return withFixedRows([]);
  if (!cte) return context.stored(context.relations.relationOf(reference));
  return context.ctes.get(cte) ?? opaqueTable(notUnderstood('a CTE before its definition'));
}
