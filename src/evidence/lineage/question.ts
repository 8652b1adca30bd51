import type { DeclaredAlias, DeclaredHop } from '../../format/generated/types.js';
import type { Gap } from '../../format/notices.js';
import type { KnownColumns, SqlParser } from './sql/statement.js';

/** What dbt's manifest and catalog say of a table. */
export interface KnownRelation {
  names: string[];
  kind: string;
  materialized: string | null;
  columns: KnownColumns;
  /** By column, where a catalog lists them. */
  columnTypes?: Record<string, string>;
}

/** Everything but the events that decides a filing's lineage. */
export interface LineageQuestion {
  runId: string | undefined;
  filingName: string;
  /** As `toInstant` gives it. */
  submittedAt: string;
  /** The mapping's tables, as typed. */
  marts: string[];
  origins: string[];
  hops: DeclaredHop[];
  aliases?: DeclaredAlias[];
  relations: KnownRelation[];
  /** A gap for each table that events may concern which collection left unread. */
  unread?: Gap[];
  parseSql: SqlParser;
}
