import { asObject, asObjects, asText } from '../../base/json.js';
import { type DatasetName, datasetKey } from '../trace-path.js';
import type { RunDataset } from './runs.js';

const IGNORES_CASE = /^(snowflake|oracle|trino|presto|awsathena|hive|mssql|sqlserver|redshift|arn:aws:glue)\b/i;

/** A dataset that is known only by its name. */
export function withoutFacets({ namespace, table }: DatasetName): RunDataset {
  return { namespace, table, facets: {} };
}

/** A dataset's own name and its `symlinks`. */
export function namesOf(dataset: RunDataset): DatasetName[] {
  const links = asObjects(asObject(dataset.facets.symlinks).identifiers).flatMap((link) => {
    const table = asText(link.name);
    return table ? [{ namespace: asText(link.namespace) ?? '', table }] : [];
  });
  return [{ namespace: dataset.namespace, table: dataset.table }, ...links];
}

export function tableNamesOf(dataset: RunDataset): string[] {
  return namesOf(dataset).map(({ table }) => table);
}

/**
 * Equal for two names of one table. In Snowflake, dbt reports `db.raw.loans` where Airflow reports `DB.RAW.LOANS`.
 * A part in mixed case may have been quoted, and is left alone.
 */
export function identityOf({ namespace, table }: DatasetName): string {
  if (!IGNORES_CASE.test(namespace)) return datasetKey({ namespace, table });
  const parts = table.split('.').map((part) => (part === part.toUpperCase() ? part.toLowerCase() : part));
  return datasetKey({ namespace: namespace.toLowerCase(), table: parts.join('.') });
}

export function hasName(dataset: RunDataset, name: DatasetName): boolean {
  return namesOf(dataset).some((own) => identityOf(own) === identityOf(name));
}

export function sameDataset(a: RunDataset, b: RunDataset): boolean {
  return namesOf(b).some((name) => hasName(a, name));
}
