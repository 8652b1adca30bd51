import { addTo } from '../../base/collections.js';
import { asObject, asObjects } from '../../base/json.js';
import { fitsPattern } from '../../base/names.js';
import type { LineageStep, Origin } from '../../format/generated/types.js';
import type { DatasetName } from '../trace-path.js';
import { tableNamesOf } from './dataset-names.js';
import type { Write } from './history.js';
import type { KnownRelation, LineageQuestion } from './question.js';
import type { OutputSql } from './run-sql.js';
import { facetText, integrationOf, lifecycleOf, type RunDataset } from './runs.js';

const FILE_STORE = /^(file|s3[an]?|minio|gs|gcs|abfss?|wasbs?|adl|hdfs|webhdfs|dbfs|oss|s?ftps?|smb|nfs)(:|$)/i;
const FILE_NAME = /\.(csv|tsv|txt|jsonl?|parquet|avro|orc|xml|xlsx?|xbrl|zip|gz)$/i;

export function isFile({ namespace, table }: DatasetName): boolean {
  return FILE_STORE.test(namespace) || (FILE_NAME.test(table) && (table.includes('/') || !namespace.includes('://')));
}

/** Spark names a table by its storage path, which does not make it a source file. */
export function isSourceFile(dataset: RunDataset): boolean {
  const { facets } = dataset;
  const links = asObjects(asObject(facets.symlinks).identifiers);
  const isTable =
    links.some(({ type }) => type === 'TABLE') || facetText(facets, 'datasetType', 'datasetType') === 'TABLE';
  return isFile(dataset) && !isTable;
}

export function layerOf(dataset: DatasetName): string | null {
  return isFile(dataset) ? 'file' : (dataset.table.split('.').at(-2) ?? null);
}

/** What the request's other evidence says of datasets. */
export class DatasetTraits {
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
    const found = tableNamesOf(dataset).flatMap((table) => this.relations.get(table.toLowerCase()) ?? []);
    return found.find(({ kind }) => kind !== 'source') ?? found[0];
  }

  /** Why a trace may end at this dataset, if no run wrote it. */
  originOf(dataset: RunDataset): Origin {
    if (isSourceFile(dataset)) return 'file';
    const kind = this.relationOf(dataset)?.kind;
    if (kind === 'source' || kind === 'seed') return `dbt_${kind}`;
    const names = tableNamesOf(dataset).map((table) => table.toLowerCase());
    const fits = (pattern: string): boolean =>
      names.some((name) => fitsPattern(pattern, name) || fitsPattern(`*.${pattern}`, name));
    return this.origins.some(fits) ? 'declared' : null;
  }

  materializationOf(write: Write, sql: OutputSql): LineageStep['materialization'] {
    const [first] = sql.statements ?? [];
    if (first?.writes === 'view') return 'view';
    if (first?.writes && !first.temporary) return first.writes === 'replace' ? null : 'incremental';
    const kind = this.statedKind(write);
    if (kind === 'view') return 'view';
    // Spark says when it creates or overwrites a table, and nothing when it appends or merges.
    const sparkAdds = integrationOf(write.run) === 'SPARK' && lifecycleOf(write.output) === undefined;
    return kind === 'incremental' || kind === 'snapshot' || sparkAdds ? 'incremental' : null;
  }

  isSnapshot(write: Write): boolean {
    return this.statedKind(write) === 'snapshot';
  }

  /** The run's own word comes first, since a manifest may be from another day. */
  private statedKind({ run, output }: Write): string | undefined {
    if (integrationOf(run) === 'DBT' && facetText(run.facets, 'jobType', 'jobType') === 'SNAPSHOT') return 'snapshot';
    const relation = this.relationOf(output);
    return (
      facetText(output.facets, 'dbt_model', 'config', 'materialized') ??
      facetText(run.facets, 'dbt_model', 'config', 'materialized') ??
      facetText(output.facets, 'datasetType', 'datasetType')?.toLowerCase() ??
      relation?.materialized ??
      relation?.kind
    );
  }
}
