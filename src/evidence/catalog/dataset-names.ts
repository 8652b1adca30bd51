import { distinct } from '../../base/collections.js';
import type { CatalogSettings } from '../../format/generated/types.js';
import type { DatasetName } from '../trace-path.js';
import { fullName, nameParts } from './full-name.js';

function setting<T>(map: Record<string, T> | undefined, key: string): T | undefined {
  return map && Object.hasOwn(map, key) ? map[key] : undefined;
}

export function serviceOf(namespace: string, settings: CatalogSettings): { service?: string; database?: string } {
  const entry = setting(settings.services, namespace);
  return typeof entry === 'string' ? { service: entry } : (entry ?? {});
}

/**
 * `service.database.schema.table`, where the settings and the dataset's name give all four parts. Snowflake holds in
 * upper case what dbt writes without quotes, so there are two spellings, the likelier first.
 */
export function openMetadataNames(dataset: DatasetName, settings: CatalogSettings): string[] {
  const written = nameParts(dataset.table);
  const folded = /^snowflake\b/i.test(dataset.namespace) ? [written.map((part) => part.toUpperCase())] : [];
  // A part in mixed case was probably quoted.
  const isMixed = written.some((part) => part !== part.toLowerCase() && part !== part.toUpperCase());
  const spellings = isMixed ? [written, ...folded] : [...folded, written];
  return distinct(spellings.flatMap((parts) => inService([...parts], dataset.namespace, settings) ?? []));
}

function inService(parts: string[], namespace: string, settings: CatalogSettings): string | undefined {
  const { service, database } = serviceOf(namespace, settings);
  if (parts.length === 2 && database !== undefined) parts.unshift(database);
  return service !== undefined && parts.length === 3 ? fullName([service, ...parts]) : undefined;
}

export interface TrinoTable {
  catalog: string;
  schema: string;
  table: string;
  /** True where the catalog is only taken to be named like the dataset's database. */
  assumed: boolean;
}

export function trinoTable(dataset: DatasetName, settings: CatalogSettings): TrinoTable | undefined {
  const [table, schema, database, surplus] = nameParts(dataset.table).reverse();
  if (table === undefined || schema === undefined || surplus !== undefined) return undefined;
  const { namespace } = dataset;
  const configured =
    setting(settings.trino_catalogs, `${namespace}/${database}`) ?? setting(settings.trino_catalogs, namespace);
  const catalog = configured ?? database;
  const assumed = configured === undefined && !namespace.startsWith('trino://');
  return catalog === undefined ? undefined : { catalog, schema, table, assumed };
}
