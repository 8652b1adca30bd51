import { fitsPattern, mayBeSameTable } from '../../base/names.js';
import type { DatasetName } from '../trace-path.js';

const FILE_STORE = /^(file|s3[an]?|minio|gs|gcs|abfss?|wasbs?|adl|hdfs|webhdfs|dbfs|oss|s?ftps?|smb|nfs)(:|$)/i;
const FILE_NAME = /\.(csv|tsv|txt|jsonl?|parquet|avro|orc|xml|xlsx?|xbrl|zip|gz)$/i;
const PARTITION = /^[^=]+=[^*]*$/;

const SAME_SCHEME = new Map([
  ['postgresql', 'postgres'],
  ['sqlserver', 'mssql'],
  ['s3a', 's3'],
  ['s3n', 's3'],
  ['gcs', 'gs'],
  ['abfss', 'abfs'],
  ['wasbs', 'wasb'],
]);
const IGNORES_CASE = /^(trino|presto|awsathena|hive|mssql|redshift|teradata|databricks|unitycatalog|duckdb|arn)$/;
/** These fold a name unless it is quoted, which a part in mixed case may have been. */
const FOLDS_CASE = /^(postgres|snowflake|oracle|db2)$/;
/** Each of these keeps its own tables, so a table of one is never a table of another. */
const OWN_STORAGE = /^(postgres|oracle|mssql|mysql|db2|teradata|snowflake|bigquery)$/;

/** A dataset's name, with the differences taken out that certainly mean nothing. */
export interface Spelling {
  scheme: string;
  /** The server or the bucket. */
  host: string;
  isPath: boolean;
  /** The parts of a table's name, or of a path down to its partitions. */
  parts: string[];
  /** Such as `ref_date=2026-03-31`. */
  partitions: string[];
}

export function isFile({ namespace, table }: DatasetName): boolean {
  return FILE_STORE.test(namespace) || (FILE_NAME.test(table) && (table.includes('/') || !namespace.includes('://')));
}

function folded(part: string, scheme: string): string {
  const folds = IGNORES_CASE.test(scheme) || (FOLDS_CASE.test(scheme) && part === part.toUpperCase());
  return folds ? part.toLowerCase() : part;
}

export function spellingOf(name: DatasetName): Spelling {
  const isPath = isFile(name);
  const whole = isPath && name.table.includes('://') ? name.table : `${name.namespace}/${name.table}`;
  const [, written = '', host = '', rest = ''] =
    /^([^:/]*)(?::\/\/|:)?([^/]*)(.*)$/s.exec(isPath ? whole : name.namespace) ?? [];
  const scheme = SAME_SCHEME.get(written.toLowerCase()) ?? written.toLowerCase();
  if (!isPath) {
    const parts = name.table.split('.').map((part) => folded(part, scheme));
    return { scheme, host: host.toLowerCase() + rest.replace(/\/$/, ''), isPath, parts, partitions: [] };
  }
  const path = rest.split('/').filter(Boolean);
  const end = path.findLastIndex((part) => !PARTITION.test(part)) + 1;
  return { scheme, host: host.toLowerCase(), isPath, parts: path.slice(0, end), partitions: path.slice(end) };
}

/** Whether two paths in one folder can share rows: they give no key two values. */
export function partitionsMeet(a: readonly string[], b: readonly string[]): boolean {
  const keyOf = (partition: string): string => partition.slice(0, partition.indexOf('='));
  return a.every((one) => b.every((other) => one === other || keyOf(one) !== keyOf(other)));
}

function pathsAreNear(a: Spelling, b: Spelling): boolean {
  const lower = (parts: string[]): string[] => parts.map((part) => part.toLowerCase());
  const [first, second] = [lower([...a.parts, ...a.partitions]), lower([...b.parts, ...b.partitions])];
  const fits = (one: string, other = one): boolean => fitsPattern(one, other) || fitsPattern(other, one);
  if (a.host === b.host && first.every((part, at) => fits(part, second[at]))) return true;
  // A store may be mounted, or be reached under another name.
  const sameStore = a.scheme === b.scheme && a.host === b.host;
  const [one, other] = [`/${first.join('/')}`, `/${second.join('/')}`];
  return !sameStore && (one.endsWith(other) || other.endsWith(one));
}

/** The table that a name may stand for, without quotes, a partition's decorator or the form that Glue gives it. */
export function looseParts({ isPath, parts }: Spelling): string[] {
  const text = parts.join(isPath ? '/' : '.').toLowerCase();
  // A metastore keeps the table `sales.orders` in the folder `sales.db/orders`.
  if (isPath) return /([^/]+)\.db\/([^/]+)$/.exec(text)?.slice(1) ?? [];
  const plain = text.replace(/["`[\]]/g, '').replace(/\$\d+$/, '');
  return plain
    .replace(/^table\//, '')
    .split(/[./:]/)
    .map((part) => part.trim());
}

/** Whether two different names may yet be one table, or hold one another. */
export function areNear(a: Spelling, b: Spelling): boolean {
  if (a.isPath && b.isPath) return pathsAreNear(a, b);
  const stores = [a, b].filter(({ scheme, isPath }) => isPath || OWN_STORAGE.test(scheme));
  if (a.scheme !== b.scheme && stores.length === 2) return false;
  // Each engine has its own name for a catalog.
  const from = a.scheme === b.scheme ? 0 : -2;
  const [one = '', other = ''] = [a, b].map((spelling) => looseParts(spelling).slice(from).join('.'));
  if (!one || !other) return false;
  return mayBeSameTable(one, other) || fitsPattern(one, other) || fitsPattern(other, one);
}
