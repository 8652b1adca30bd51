import { wordSet } from '../../../base/collections.js';
import { asArray, asObject, asObjects, asText, type JsonObject } from '../../../base/json.js';
import { unknownCall } from './calls.js';
import { type Dialect, dialectNamed } from './dialects.js';
import type { StatementText } from './inserts.js';
import { KNOWN_FUNCTIONS } from './known-functions.js';
import { strangeKey } from './node-keys.js';
import { WRITING_NO_VALUES } from './node-kinds.js';
import { notUnderstood } from './problems.js';
import { leadingMatch, NAME } from './rewording.js';
import type { Field } from './slots.js';
import { leaf } from './steps.js';
import { innerNode, isPresent, nameOf, nodeOf, nodesIn, type SyntaxNode } from './syntax-tree.js';

const HARMLESS_ALTERATION = /^(Add|Drop)(Columns?|Constraint)$/;
const CARRYING = wordSet('insert multitable_inserts update delete merge truncate create_table create_view cache');
/** A table of another kind, or with another property, may show rows that no statement put there. */
const PLAIN_TABLES = ['', 'DYNAMIC', 'ICEBERG'];
const PLAIN_PROPERTY =
  /^(partition|cluster|file_format|options|schema_comment|dist|sort|engine|row_format|serde|properties|character_set|collate)/;
const PLACE = /location|path|uri|url|external|table_name|dbtable/i;

const LIKE_HIVE = ['spark', 'databricks', 'hive'];

/** A column that the database computes, or whose default is more than a constant or the clock. */
function isComputed(column: JsonObject): boolean {
  const reads = nodesIn(column.default).some(
    (node) => node.kind === 'column' || unknownCall(node, dialectNamed(undefined)),
  );
  const computes = /"(ComputedColumn|GeneratedAsRow)"/.test(JSON.stringify(column));
  return reads || computes || strangeKey('column_definition', column) !== undefined;
}

/** Whether a new table is tied to files or another store, which may hold rows already. */
function showsOtherRows(body: JsonObject): boolean {
  const properties = asArray(body.properties).map(nodeOf);
  const names = [
    ...asArray(body.with_properties).map((pair) => asArray(pair)[0]),
    ...properties.flatMap((property) => asObjects(property.body.entries).map(({ key }) => asObject(key).name)),
  ];
  return (
    !PLAIN_TABLES.includes(asText(body.table_modifier) ?? '') ||
    properties.some(({ kind }) => !PLAIN_PROPERTY.test(kind)) ||
    names.some((name) => PLACE.test(String(name)))
  );
}

/** What a statement has that is not understood, and that could change any table. */
export function strangeStatement({ kind, body }: SyntaxNode, { grammar }: Dialect): string | undefined {
  // MySQL matches these columns to the query's by name, and adds the others.
  if (kind === 'create_table' && grammar === 'mysql' && body.as_select && isPresent(body.columns))
    return 'CREATE TABLE with both columns and a query';
  if (kind === 'create_table' && !body.as_select && showsOtherRows(body)) return 'a table over files or another store';
  const defines = kind === 'create_table' || kind === 'alter_table';
  if (defines && /"on_update":"Cascade"/.test(JSON.stringify({ ...body, as_select: null }))) return 'ON UPDATE CASCADE';
  const defined =
    kind === 'create_function' ? asText(asObject(asObject(body.name).name).name)?.toLowerCase() : undefined;
  if (defined && KNOWN_FUNCTIONS.has(defined)) return `its own function named ${defined}`;
  return CARRYING.has(kind) ? strangeKey(kind, body) : undefined;
}

/** Spark and Hive may move a new table's partition columns to its end. */
export function movesColumns({ kind }: SyntaxNode, { tokens }: StatementText, { grammar }: Dialect): boolean {
  const isPartitioned = kind === 'create_table' && tokens.some(({ word }) => word === 'PARTITIONED');
  return isPartitioned && LIKE_HIVE.includes(grammar);
}

/** By a setting, an overwrite that names no partition replaces only those for which it has rows. */
export function mayKeepPartitions({ kind, body }: SyntaxNode, { grammar }: Dialect): boolean {
  return kind === 'insert' && Boolean(body.overwrite) && !isPresent(body.partition) && LIKE_HIVE.includes(grammar);
}

/** Whether an INSERT gives every column by its position, the partition columns too. */
export function fillsByPosition({ kind, body }: SyntaxNode): boolean {
  const partitions = asArray(body.partition).map(asArray);
  const areFixed = partitions.length > 0 && partitions.every(([, value]) => value);
  return kind === 'insert' && !isPresent(body.columns) && !body.by_name && !areFixed;
}

export function writesNoValues(node: SyntaxNode): boolean {
  const { kind, body } = node;
  const isHarmless = (action: unknown) => Object.keys(asObject(action)).some((name) => HARMLESS_ALTERATION.test(name));
  if (kind === 'alter_table') return asArray(body.actions).every(isHarmless) && !columnsIn(node).some(isComputed);
  return kind === 'create_table' || kind === 'cache' || WRITING_NO_VALUES.has(kind);
}

/** The tables that a TRUNCATE or a DELETE without a condition empties. */
export function emptiedBy(tree: unknown, { tokens }: StatementText): JsonObject[] {
  const { kind, body } = innerNode(tree);
  const isNameAlone = leadingMatch(tokens, `DELETE (?:FROM )?${NAME}$`) > 0;
  const empties = kind === 'truncate' || (kind === 'delete' && isNameAlone);
  return empties ? [body, ...asObjects(body.extra_tables)].map(({ table }) => asObject(table)) : [];
}

export function droppedBy(tree: unknown): JsonObject[] {
  const { kind, body } = innerNode(tree);
  if (kind === 'drop_view') return asObjects([body.name]);
  return kind === 'drop_table' ? asObjects(body.names) : [];
}

export function dropsColumn({ body }: SyntaxNode): boolean {
  return asObjects(body.actions).some((action) => action.DropColumn || action.DropColumns);
}

function columnsIn({ kind, body }: SyntaxNode): JsonObject[] {
  if (kind === 'create_table') return asObjects(body.columns);
  return asObjects(body.actions).flatMap((action) => [
    ...asObjects([asObject(action.AddColumn).column]),
    ...asObjects(asObject(action.AddColumns).columns),
  ]);
}

/** The columns that CREATE TABLE lists or ALTER TABLE adds. They hold null or a default until they are set. */
export function definedColumns(node: SyntaxNode, dialect: Dialect): Field[] {
  return columnsIn(node).map((column) => ({
    name: nameOf(column.name, dialect) ?? null,
    step: isComputed(column) ? notUnderstood('a computed column') : leaf({}),
  }));
}
