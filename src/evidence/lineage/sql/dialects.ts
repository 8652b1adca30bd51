/** What decides the meaning of a name, where databases differ. */
export interface Dialect {
  /** The parser library's name for it. */
  grammar: string;
  /** What becomes of unquoted names; null where no name is case-sensitive. */
  folds: 'lower' | 'upper' | null;
  /** Where an alias of the select list can be named, besides ORDER BY. */
  aliasesIn: 'nowhere' | 'group' | 'everywhere';
  /** Whether a CTE can read itself without the word RECURSIVE. */
  recursesUnmarked: boolean;
  /** Whether `a.b` can be the field `b` of a column `a`. */
  dottedFields: boolean;
}

const PLAIN = { folds: null, aliasesIn: 'everywhere', recursesUnmarked: false, dottedFields: true } as const;

const DIFFERENCES = new Map<string, Partial<Dialect>>([
  ['postgresql', { folds: 'lower', aliasesIn: 'group', dottedFields: false }],
  ['trino', { aliasesIn: 'nowhere' }],
  ['presto', { aliasesIn: 'nowhere' }],
  ['athena', { aliasesIn: 'nowhere' }],
  ['snowflake', { folds: 'upper', recursesUnmarked: true, dottedFields: false }],
  ['oracle', { folds: 'upper', aliasesIn: 'group', recursesUnmarked: true, dottedFields: false }],
  ['tsql', { aliasesIn: 'nowhere', recursesUnmarked: true, dottedFields: false }],
  ['db2', { folds: 'upper', aliasesIn: 'nowhere', recursesUnmarked: true, dottedFields: false }],
  ['teradata', { dottedFields: false }],
  ['bigquery', { aliasesIn: 'group' }],
  ['hive', { aliasesIn: 'group' }],
  ['mysql', { aliasesIn: 'group', dottedFields: false }],
  ['spark', {}],
  ['databricks', {}],
  ['duckdb', {}],
  ['redshift', { dottedFields: false }],
]);

const OTHER_NAMES = new Map([
  ['postgres', 'postgresql'],
  ['alloydb', 'postgresql'],
  ['greenplum', 'postgresql'],
  ['awsathena', 'athena'],
  ['sparksql', 'spark'],
  ['glue', 'spark'],
  ['mssql', 'tsql'],
  ['sqlserver', 'tsql'],
  ['synapse', 'tsql'],
  ['fabric', 'tsql'],
  ['mariadb', 'mysql'],
]);

/** Takes a dialect's name or a whole OpenLineage namespace. Any other is read by the generic grammar. */
export function dialectNamed(name: string | undefined): Dialect {
  const word = /^(?:db2|[a-z]*)/.exec(name?.trim().toLowerCase() ?? '')?.[0] ?? '';
  const grammar = OTHER_NAMES.get(word) ?? word;
  const differences = DIFFERENCES.get(grammar);
  return differences ? { ...PLAIN, ...differences, grammar } : { ...PLAIN, dottedFields: false, grammar: 'generic' };
}

/** Equal for two stored names exactly where the database takes them to be the same. */
export function nameKey(name: string, dialect: Dialect): string {
  return dialect.folds ? name : name.toLowerCase();
}
