import { addTo } from '../model/collections.js';
import type { LineageStep, Origin } from '../model/generated/types.js';
import { asObject, asObjects } from '../model/json.js';
import { fitsPattern } from '../model/names.js';
import type { DatasetName } from '../model/trace-path.js';
import { namesOf, type Write } from './history.js';
import type { KnownRelation, LineageQuestion } from './question.js';
import type { OutputSql } from './run-sql.js';
import { facetText, type RunDataset } from './runs.js';

const FILE_STORE = /^(file|s3[an]?|minio|gs|gcs|abfss?|wasbs?|adl|hdfs|webhdfs|dbfs|oss|s?ftps?|smb|nfs)(:|$)/i;
const FILE_NAME = /\.(csv|tsv|txt|jsonl?|parquet|avro|orc|xml|xlsx?|xbrl|zip|gz)$/i;

export function isFile({ namespace, table }: DatasetName): boolean {
  return FILE_STORE.test(namespace) || (FILE_NAME.test(table) && (table.includes('/') || !namespace.includes('://')));
}

/** Spark names a table by its storage path, which does not make it a source file. */
function isStoredTable({ facets }: RunDataset): boolean {
  const links = asObjects(asObject(facets.symlinks).identifiers);
  return links.some(({ type }) => type === 'TABLE') || facetText(facets, 'datasetType', 'datasetType') === 'TABLE';
}

export function layerOf(dataset: DatasetName): string | null {
  return isFile(dataset) ? 'file' : (dataset.table.split('.').at(-2) ?? null);
}

/** What the request's other evidence says of datasets. */
export class DatasetKinds {
  private readonly relations = new Map<string, KnownRelation[]>();
  private readonly origins: string[];

  constructor({ relations, origins }: Pick<LineageQuestion, 'relations' | 'origins'>) {
    this.origins = origins.map((pattern) => pattern.toLowerCase());
    for (const relation of relations)
      for (const name of new Set(relation.names.map((text) => text.toLowerCase())))
        addTo(this.relations, name, relation);
  }

  /** One project's source is another's model, and the model's entry says more. */
  relationOf(dataset: RunDataset): KnownRelation | undefined {
    const found = namesOf(dataset).flatMap(({ table }) => this.relations.get(table.toLowerCase()) ?? []);
    return found.find(({ kind }) => kind !== 'source') ?? found[0];
  }

  /** Why a trace may end at this dataset, if no run wrote it. */
  originOf(dataset: RunDataset): Origin {
    if (isFile(dataset) && !isStoredTable(dataset)) return 'file';
    const kind = this.relationOf(dataset)?.kind;
    if (kind === 'source' || kind === 'seed') return `dbt_${kind}`;
    const names = namesOf(dataset).map(({ table }) => table.toLowerCase());
    const fits = (pattern: string): boolean =>
      names.some((name) => fitsPattern(pattern, name) || fitsPattern(`*.${pattern}`, name));
    return this.origins.some(fits) ? 'declared' : null;
  }

  /** The run's own word comes first, since a manifest may be from another day. */
  materializationOf({ run, output }: Write, sql: OutputSql): LineageStep['materialization'] {
    const writes = sql.statements?.[0]?.writes;
    if (writes) return writes === 'view' ? 'view' : writes === 'replace' ? null : 'incremental';
    const stated =
      facetText(output.facets, 'dbt_model', 'config', 'materialized') ??
      facetText(run.facets, 'dbt_model', 'config', 'materialized') ??
      facetText(output.facets, 'datasetType', 'datasetType')?.toLowerCase();
    const relation = this.relationOf(output);
    const kind = stated ?? relation?.materialized ?? relation?.kind;
    if (kind === 'view') return 'view';
    return kind === 'incremental' || kind === 'snapshot' ? 'incremental' : null;
  }
}
