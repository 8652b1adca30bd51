import { addTo } from '../../base/collections.js';
import { asObject, asObjects } from '../../base/json.js';
import type { LineageStep, Origin } from '../../format/generated/types.js';
import type { DatasetName } from '../trace-path.js';
import { fitsTable, tableNamesOf } from './dataset-names.js';
import type { Write } from './history.js';
import type { KnownRelation, LineageQuestion } from './question.js';
import type { OutputSql } from './run-sql.js';
import { facetText, integrationOf, isByDbt, lifecycleOf, queryOf, type RunDataset } from './runs.js';
import { isFile } from './spelling.js';

/** What a write does to the rows that its table had. `may keep` is all that can be said without proof. */
export type Keeping = 'replaces' | 'keeps' | 'may keep';

const REBUILT = ['table', 'view', 'materialized_view', 'dynamic_table', 'seed'];
const REFRESHED = ['materialized_view', 'dynamic_table', 'streaming_table'];
const DEFINES_REFRESHED = /\bcreate\s[^;(]*?\b(materiali[sz]ed\s+view|(dynamic|streaming)\s+table)\b/i;
const SPARK_REPLACES = /(create|replace)_\w*table_as_select/;
/** Outside Snowflake this may replace only some partitions, as a setting of the session decides. */
const OVERWRITES = /\binsert\s+overwrite\b/i;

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
    this.origins = origins;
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
    return this.origins.some((pattern) => fitsTable(pattern, dataset)) ? 'declared' : null;
  }

  materializationOf(write: Write, sql: OutputSql): LineageStep['materialization'] {
    const [first] = sql.statements ?? [];
    if (first?.writes === 'view') return 'view';
    if (first?.writes && !first.temporary) return first.writes === 'replace' ? null : 'incremental';
    const kind = this.statedKind(write, sql);
    if (kind === 'view') return 'view';
    // Spark says when it creates or overwrites a table, and nothing when it appends or merges.
    const sparkAdds = integrationOf(write.run) === 'SPARK' && lifecycleOf(write.output) === undefined;
    return kind === 'incremental' || kind === 'snapshot' || sparkAdds ? 'incremental' : null;
  }

  keepingOf(write: Write, sql: OutputSql): Keeping {
    const { run, output } = write;
    const materialization = this.materializationOf(write, sql);
    if (materialization === 'view') return 'replaces';
    if (OVERWRITES.test(queryOf(run) ?? '') && !/^snowflake/i.test(output.namespace)) return 'may keep';
    if (materialization) return 'keeps';
    const [first] = sql.statements ?? [];
    if (first?.writes && !first.temporary) return 'replaces';
    // Spark also says OVERWRITE where it replaces only some rows, and CREATE where it appends to a data source.
    if (integrationOf(run) === 'SPARK') return SPARK_REPLACES.test(run.job) ? 'replaces' : 'may keep';
    const isRebuilt = REBUILT.includes(this.statedKind(write, sql) ?? '');
    const saysSo = ['OVERWRITE', 'CREATE', 'TRUNCATE', 'DROP'].includes(lifecycleOf(output) ?? '');
    return isRebuilt || saysSo ? 'replaces' : 'may keep';
  }

  /** Whether it may follow its inputs with no run to show it: a table that refreshes itself, or a view not known as one. */
  mayFollowInputs(write: Write, sql: OutputSql): boolean {
    const kind = this.statedKind(write, sql);
    if (!kind && isByDbt(write.run) && !sql.statements?.[0]?.target) return true;
    const isRefreshed = REFRESHED.includes(kind ?? '') || DEFINES_REFRESHED.test(queryOf(write.run) ?? '');
    return isRefreshed && !/^postgres/i.test(write.output.namespace);
  }

  isSnapshot(write: Write, sql: OutputSql): boolean {
    return this.statedKind(write, sql) === 'snapshot';
  }

  /** The run's own word comes first, since a manifest may be from another day. */
  private statedKind({ run, output }: Write, sql: OutputSql): string | undefined {
    if (integrationOf(run) === 'DBT' && facetText(run.facets, 'jobType', 'jobType') === 'SNAPSHOT') return 'snapshot';
    // The manifest says how dbt builds a table, and nothing of what another job does to it.
    const isModel = sql.statements?.[0]?.target === null;
    const relation = isModel || isByDbt(run) ? this.relationOf(output) : undefined;
    const isView = facetText(output.facets, 'datasetType', 'datasetType')?.toUpperCase() === 'VIEW';
    return (
      facetText(output.facets, 'dbt_model', 'config', 'materialized') ??
      facetText(run.facets, 'dbt_model', 'config', 'materialized') ??
      (isView ? 'view' : undefined) ??
      relation?.materialized ??
      relation?.kind
    );
  }
}
