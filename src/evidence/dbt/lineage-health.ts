import { addTo, distinct } from '../../base/collections.js';
import { counted, listed } from '../../base/wording.js';
import { distinctNotices, type Finding, finding } from '../../format/notices.js';
import { tableFinder } from '../checks/table-finder.js';
import type { SqlParser } from '../lineage/sql/statement.js';
import type { LineageScope, PinnedTable } from '../trace-path.js';
import { hardCodedRelations, tablesRead } from './hard-coded-relations.js';
import { DEFAULT_LAYERS, layerBreaks } from './layer-breaks.js';
import type { DbtProject, DbtRelation } from './projects.js';

export interface HealthEvidence {
  projects: readonly DbtProject[];
  lineage: LineageScope;
  /** The runs other than dbt's that read tables on the way to the filing. */
  readers: readonly { job: string; tables: readonly string[] }[];
  mappedTables: readonly string[];
  /** Folder names from the sources down, such as `['bronze', 'silver', 'gold|reports']`. */
  layers?: readonly string[];
  parseSql: SqlParser;
}

/** Faults in the dbt projects that hide lineage or let data bypass its checks, each with its fix. */
export function lineageHealth(evidence: HealthEvidence): Finding[] {
  const { projects, lineage, layers = DEFAULT_LAYERS } = evidence;
  const relations = projects.flatMap((project) => project.relations).filter(({ definition }) => definition);
  const byId = new Map(relations.map((relation) => [relation.id, relation]));
  const find = relationFinder([...byId.values()]);
  const versions = new Map<string, PinnedTable[]>();
  for (const table of lineage.tables) for (const { id } of find(table.table)) addTo(versions, id, table);
  const readers = outsideReaders(evidence, find);
  const reads = readsOfModels(evidence, versions);
  const models = [...reads.keys()];
  const exposed = new Set(projects.flatMap((project) => project.exposed));
  const sources = relations.filter(({ kind }) => kind === 'source').map(({ name }) => name);
  const used = new Set([
    ...relations.flatMap(({ definition }) => definition?.parents ?? []),
    // One project's model may be another's source, or be read by name.
    ...sources.flatMap(find).map(({ id }) => id),
    ...[...reads].flatMap(([model, read]) =>
      (read ?? []).flatMap(find).flatMap(({ id }) => (id === model.id ? [] : id)),
    ),
    ...[exposed, readers, versions].flatMap((ids) => [...ids.keys()]),
  ]);
  const unread = models.filter(
    (model) => !reads.get(model) && (model.definition?.sql || readers.has(model.id) || versions.has(model.id)),
  );
  const unseen = models.filter((model) => !reads.get(model));
  return distinctNotices([
    ...models.flatMap((model) => hardCodedRelations(model, ownReads(model, reads, byId), byId)),
    ...models.flatMap((model) => layerBreaks(model, byId, layers)),
    ...models.flatMap((model) => (exposed.has(model.id) ? [] : undeclaredReaders(model, readers.get(model.id) ?? []))),
    ...models
      .filter(({ id, kind, definition }) => kind === 'model' && !used.has(id) && !definition?.servesTest)
      .map((model) => orphan(model, unseen)),
    ...unreadSql(unread),
  ]);
}

function relationFinder(relations: DbtRelation[]): (name: string) => DbtRelation[] {
  const find = tableFinder(relations, ({ name }) => name);
  // A name that fits two tables is evidence about neither.
  return (name) => {
    const found = find(name);
    return new Set(found.map((relation) => relation.name)).size === 1 ? found : [];
  };
}

function outsideReaders(
  { readers, mappedTables }: HealthEvidence,
  find: (name: string) => DbtRelation[],
): Map<string, string[]> {
  const byRelation = new Map<string, string[]>();
  const all = [
    ...readers.map(({ job, tables }) => ({ who: `the job ${job}`, tables })),
    { who: "the filing's mapping", tables: mappedTables },
  ];
  for (const { who, tables } of all)
    for (const id of new Set(tables.flatMap(find).map(({ id }) => id))) addTo(byRelation, id, who);
  return byRelation;
}

/** The project's own models and snapshots, with what each reads. Installed packages are not the bank's to fix. */
function readsOfModels(
  { projects, parseSql }: HealthEvidence,
  versions: Map<string, PinnedTable[]>,
): Map<DbtRelation, string[] | null> {
  const reads = new Map<DbtRelation, string[] | null>();
  for (const { relations, adapter } of projects) {
    for (const model of relations) {
      const { kind, definition, id } = model;
      if ((kind !== 'model' && kind !== 'snapshot') || !definition || definition.inPackage) continue;
      reads.set(
        model,
        tablesRead(definition.sql ? parseSql(definition.sql, adapter ?? undefined) : null, versions.get(id) ?? []),
      );
    }
  }
  return reads;
}

/** An ephemeral parent's SQL is inlined in the model's, but its faults are in its own file. */
function ownReads(
  model: DbtRelation,
  reads: Map<DbtRelation, string[] | null>,
  byId: Map<string, DbtRelation>,
): string[] {
  const parents = (model.definition?.parents ?? []).flatMap((id) => byId.get(id) ?? []);
  const inlined = parents
    .filter(({ materialized }) => materialized === 'ephemeral')
    .flatMap((parent) => reads.get(parent) ?? []);
  return (reads.get(model) ?? []).filter((table) => !inlined.includes(table));
}

function undeclaredReaders({ name, member, definition }: DbtRelation, readers: string[]): Finding[] {
  if (readers.length === 0) return [];
  const message = `${name} is read by ${listed(distinct(readers))}, but no exposure in ${member} lists it.`;
  return [
    finding(
      'UNDECLARED_READER',
      name,
      message,
      `Add ref('${definition?.modelName}') to the depends_on of an exposure for the filing.`,
    ),
  ];
}

/** `unseen` are the models whose SQL is not stored or does not parse. Any of them could read this one by name. */
function orphan({ id, name, member }: DbtRelation, unseen: readonly DbtRelation[]): Finding {
  const others = unseen.filter((model) => model.id !== id).length;
  const claim = others > 0 ? 'declares that it uses' : 'uses';
  const doubt = others > 0 ? ` The SQL of ${counted(others, 'other model')} was not searched for its name.` : '';
  const message = `No model or exposure in ${member} ${claim} ${name}, and this filing's lineage shows no reader.${doubt} Other readers are not known.`;
  return finding('ORPHAN_MODEL', name, message, 'Declare its reader in an exposure, or remove the model.');
}

function unreadSql(models: DbtRelation[]): Finding[] {
  const [first] = models;
  if (!first) return [];
  const message = `Hard-coded relations could not be looked for in ${counted(models.length, 'model')} whose SQL is absent or does not parse: ${listed(models.map(({ name }) => name))}.`;
  return [
    finding(
      'MODEL_SQL_UNREAD',
      first.member,
      message,
      'Supply the manifest.json of `dbt build`, which holds the compiled SQL, or review these models yourself.',
    ),
  ];
}
