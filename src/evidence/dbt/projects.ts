import { distinct } from '../../base/collections.js';
import { asNumber, asObject, asObjects, asText, compareText, type JsonObject } from '../../base/json.js';
import type { SourceFile } from '../../base/source-file.js';
import { documentsOf } from '../checks/report-form.js';
import {
  compiledSqlOf,
  type DbtNodes,
  dbtNodesOf,
  parentsOf,
  testedNode,
  texts,
  throughEphemerals,
  typeOfId,
} from './manifest.js';

const RESOURCE_TYPES = ['source', 'seed', 'model', 'snapshot'] as const;

export interface DbtRelation {
  /** dbt's unique id. */
  id: string;
  /** The physical `database.schema.table`. An ephemeral model has a name but no table. */
  name: string;
  /** Other names that events may use: dbt-ol gives a source its logical name. */
  otherNames: string[];
  kind: (typeof RESOURCE_TYPES)[number];
  /** `table`, `view`, `incremental`, `ephemeral`…; null for a source, or without a manifest. */
  materialized: string | null;
  /** In table order where complete. */
  columns: string[];
  /** True where a catalog lists the columns, as of its `dbt docs generate`. A manifest lists only documented ones. */
  columnsComplete: boolean;
  columnsMember: string;
  /** By column, where a catalog lists them. */
  columnTypes?: Record<string, string>;
  member: string;
  /** What only a manifest tells. */
  definition: {
    file: string | null;
    /** The folders between the project's model path and the file. */
    folders: string[];
    modelName: string;
    /** Whether an installed package defines it, rather than the project. */
    inPackage: boolean;
    /** Ids, as declared with `ref` and `source`. */
    parents: string[];
    /** The same, with ephemeral models replaced by what they read. */
    physicalParents: string[];
    sql: string | null;
    /** Whether a test of another table, such as `relationships`, compares against it. */
    servesTest: boolean;
  } | null;
}

export interface DbtProject {
  name: string;
  /** dbt's adapter, such as `postgres`: the dialect of the SQL. */
  adapter: string | null;
  relations: DbtRelation[];
  /** The ids that some exposure lists. */
  exposed: string[];
}

const resourceTypeOf = (id: string) => RESOURCE_TYPES.find((kind) => kind === typeOfId(id));

function catalogName(entry: JsonObject): string {
  const { database, schema, name } = asObject(entry.metadata);
  return texts([database, schema, name]).join('.');
}

function typesOf(entry: JsonObject): Record<string, string> {
  const columns = asObjects(Object.values(asObject(entry.columns)));
  const types = new Map(columns.map(({ name, type }) => [name, asText(type)]));
  return Object.fromEntries(columnsOf(entry).map((name) => [name, types.get(name) ?? '']));
}

function columnsOf(entry: JsonObject): string[] {
  const columns = asObjects(Object.values(asObject(entry.columns)));
  return texts(
    columns.sort((a, b) => (asNumber(a.index) ?? 0) - (asNumber(b.index) ?? 0)).map((column) => column.name),
  );
}

function comparedByTests(manifest: DbtNodes): Set<string> {
  const tests = [...manifest.nodes].filter(([id]) => typeOfId(id) === 'test');
  return new Set(
    tests.flatMap(([, test]) => {
      const tested = testedNode(test, manifest);
      return tested ? parentsOf(test).filter((id) => id !== tested) : [];
    }),
  );
}

function projectOf(manifest: DbtNodes, catalogs: DbtNodes[]): DbtProject {
  const projectName = asText(manifest.metadata.project_name);
  const compared = comparedByTests(manifest);
  const relations = [...manifest.nodes].flatMap(([id, node]): DbtRelation[] => {
    const kind = resourceTypeOf(id);
    const [name, ...otherNames] = manifest.tableNames.get(id) ?? [];
    if (!kind || !name) return [];
    // A catalog of another target has the same ids for other tables.
    const catalog = catalogs.find(({ nodes }) => catalogName(nodes.get(id) ?? {}).toLowerCase() === name.toLowerCase());
    const listed = columnsOf(catalog?.nodes.get(id) ?? {});
    const complete = catalog !== undefined && listed.length > 0;
    const definition = {
      file: asText(node.original_file_path) ?? null,
      folders: texts(node.fqn).slice(1, -1),
      modelName: asText(node.name) ?? name,
      inPackage: projectName !== undefined && id.split('.')[1] !== projectName,
      parents: parentsOf(node),
      physicalParents: throughEphemerals(parentsOf(node), manifest),
      sql: compiledSqlOf(node) ?? null,
      servesTest: compared.has(id),
    };
    return [
      {
        id,
        name,
        otherNames,
        kind,
        materialized: asText(asObject(node.config).materialized) ?? null,
        columns: complete ? listed : columnsOf(node),
        columnsComplete: complete,
        columnTypes: catalog && typesOf(catalog.nodes.get(id) ?? {}),
        columnsMember: complete ? catalog.member : manifest.member,
        member: manifest.member,
        definition,
      },
    ];
  });
  const exposures = [...manifest.nodes].filter(([id]) => typeOfId(id) === 'exposure');
  return {
    name: projectName ?? manifest.name,
    adapter: asText(manifest.metadata.adapter_type) ?? null,
    relations,
    exposed: distinct(exposures.flatMap(([, exposure]) => parentsOf(exposure))).sort(compareText),
  };
}

function projectOfCatalog({ name: file, member, nodes }: DbtNodes): DbtProject {
  const relations = [...nodes].flatMap(([id, entry]): DbtRelation[] => {
    const kind = resourceTypeOf(id);
    const name = catalogName(entry);
    const columns = columnsOf(entry);
    if (!kind || !name) return [];
    const known = { columns, columnsComplete: columns.length > 0, columnsMember: member, columnTypes: typesOf(entry) };
    return [{ id, name, otherNames: [], kind, materialized: null, ...known, member, definition: null }];
  });
  return { name: file, adapter: null, relations, exposed: [] };
}

/** What the manifests and catalogs among the screened reports reveal: one entry for each dbt project. */
export function dbtProjects(reports: readonly SourceFile[]): DbtProject[] {
  const documents = reports.flatMap(documentsOf);
  const catalogs = dbtNodesOf(documents, 'dbt_catalog');
  // `dbt test` and `dbt parse` write a manifest without SQL, so the newest one is not always the best.
  const hasSql = ({ nodes }: DbtNodes) => Number([...nodes.values()].some(compiledSqlOf));
  const manifests = dbtNodesOf(documents, 'dbt_manifest').sort((a, b) => hasSql(b) - hasSql(a));
  const projects: DbtProject[] = [];
  const ids = new Set<string>();
  for (const source of [...manifests, ...catalogs]) {
    const project = manifests.includes(source) ? projectOf(source, catalogs) : projectOfCatalog(source);
    const own = project.relations.filter(({ definition }) => !definition?.inPackage);
    if (projects.some(({ name }) => name === project.name) || own.some(({ id }) => ids.has(id))) continue;
    projects.push(project);
    for (const { id } of own) ids.add(id);
  }
  return projects.sort((a, b) => compareText(a.name, b.name));
}
