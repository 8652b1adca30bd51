import type { Role } from '../../../format/generated/types.js';
import type { Constants, RowPick } from './row-pick.js';

/** A real table as the SQL names it, unquoted and in the case it was written in. Never a CTE or an alias. */
export interface SqlRelation {
  parts: string[];
}

export interface KnownColumns {
  names: string[];
  /** True only where `names` is every column, in the table's order. */
  complete: boolean;
  /** What the table's writer sets the tested columns to in those rows. Null where it writes no such row. */
  constantsIn?: ((pick: RowPick) => Constants | null) | undefined;
}

export interface SqlInput {
  relation: SqlRelation;
  /** Spelled as the known columns spell it, else as written. Null for the table's rows as such: `count(*)`. */
  column: string | null;
  /** A column that plays several roles is listed once for each. */
  role: Role;
  /** Under a pick: it may feed only other rows. */
  possible?: true;
  /** Under a pick: the rows of its table that are read. */
  pick?: RowPick;
}

/** A clause that drops rows on the way to a column, as written. */
export interface SqlFilter {
  kind: 'where' | 'join' | 'having' | 'qualify' | 'filter' | 'limit' | 'distinct';
  text: string;
  /** Under a pick: it stands in a branch that may give only other rows. */
  possible?: true;
}

export type SqlColumn =
  | { status: 'resolved'; expression: string; inputs: SqlInput[]; filters: SqlFilter[] }
  /** `reason` says what could not be settled and names the fix. */
  | { status: 'unresolved'; reason: string }
  /** The statement certainly writes no such column. */
  | { status: 'absent' };

export interface SqlOutput {
  columns: KnownColumns;
  column(name: string): SqlColumn;
  /** What decides which rows it has: the inputs of a `count(*)` over it. The expression is empty. */
  rows(): SqlColumn;
  /** The output less what cannot give the picked rows. Null where it has none of them. */
  picked(pick: RowPick): { output: SqlOutput; constants: Constants } | null;
}

export interface SqlStatement {
  /** Null for a bare query, such as a dbt model's. */
  target: SqlRelation | null;
  writes: 'replace' | 'view' | 'append' | 'merge' | null;
  /** Its target does not outlive the session or the script. */
  temporary?: boolean;
  /** It only removes rows, and passes the others on as they are. */
  deletes?: boolean;
  /** Where it completes a table that earlier statements began: the position of the first. Its result includes theirs. */
  since?: number;
  /** An UPDATE, MERGE or DELETE also reads its target, which is listed only if it is named again. */
  reads: SqlRelation[];
  /** `columnsOf` is also asked about the target, where columns are written by position. */
  resolve(columnsOf: (relation: SqlRelation) => KnownColumns): SqlOutput;
}

export interface SqlScript {
  statements: SqlStatement[];
  /** The tables that it empties or creates, and does not fill. */
  emptied?: SqlRelation[];
}

export type ParsedSql = ({ status: 'parsed' } & SqlScript) | { status: 'unparsed'; reason: string };

/** `dialect` as OpenLineage namespaces, `sql` facets and dbt adapters name it: `postgres`, `trino`, `snowflake`… */
export type SqlParser = (sql: string, dialect: string | undefined) => ParsedSql;

/** Gives the same parser on every call. It parses each text once, and holds the results for as long as it is held. */
export type SqlParserLoader = () => Promise<SqlParser>;
