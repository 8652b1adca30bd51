import { distinct, remembered } from '../../base/collections.js';
import { asArray, asObject, asText, compareText, type JsonObject } from '../../base/json.js';
import { toInstant } from '../../base/time.js';
import type { ReportDocument } from '../checks/report-form.js';

/** A manifest or a catalog. */
export interface DbtNodes {
  name: string;
  member: string;
  metadata: JsonObject;
  time: string;
  /** Models, tests, sources, exposures and the rest, by unique id. */
  nodes: Map<string, JsonObject>;
  /** By unique id: the physical dotted name, then any other that events may use. */
  tableNames: Map<string, string[]>;
}

/** The documents of one kind, the newest first. */
export function dbtNodesOf(documents: readonly ReportDocument[], kind: 'dbt_manifest' | 'dbt_catalog'): DbtNodes[] {
  return documents
    .filter((document) => document.kind === kind)
    .map(({ name, member, body }): DbtNodes => {
      const metadata = asObject(body.metadata);
      const entries = [body.nodes, body.sources, body.exposures, body.unit_tests].flatMap((group) =>
        Object.entries(asObject(group)),
      );
      const nodes = new Map(entries.sort(([a], [b]) => compareText(a, b)).map(([id, node]) => [id, asObject(node)]));
      return {
        name,
        member,
        metadata,
        time: toInstant(asText(metadata.generated_at) ?? '') ?? '',
        nodes,
        tableNames: tableNamesOf(nodes),
      };
    })
    .sort((a, b) => compareText(b.time, a.time) || compareText(a.member, b.member));
}

/** `model` of `model.corep.corep_c0100`. */
export function typeOfId(id: string): string {
  return id.slice(0, Math.max(0, id.indexOf('.')));
}

export function texts(value: unknown): string[] {
  return asArray(value).flatMap((item) => asText(item) ?? []);
}

/**
 * dbt-ol names sources, and once named models, logically. That name is left out where it fits another table too, as
 * it does for the versions of one model: a test of one version says nothing about the other.
 */
function tableNamesOf(nodes: ReadonlyMap<string, JsonObject>): Map<string, string[]> {
  const spelled = [...nodes].map(([id, node]) => {
    const lasts = texts([node.identifier ?? node.alias, node.name]);
    return { id, names: distinct(lasts.map((last) => texts([node.database, node.schema, last]).join('.'))) };
  });
  const meanings = new Map<string, Set<string | undefined>>();
  for (const { names } of spelled)
    for (const name of names) remembered(meanings, name.toLowerCase(), () => new Set()).add(names[0]);
  const fitsOneTable = (name: string) => meanings.get(name.toLowerCase())?.size === 1;
  return new Map(spelled.map(({ id, names }) => [id, [...names.slice(0, 1), ...names.slice(1).filter(fitsOneTable)]]));
}

/** Older versions of dbt call it `compiled_sql`. */
export function compiledSqlOf(node: JsonObject): string | undefined {
  return asText(node.compiled_code) ?? asText(node.compiled_sql);
}

export function parentsOf(node: JsonObject): string[] {
  return texts(asObject(node.depends_on).nodes);
}

/** The ids, with each ephemeral model replaced by what it reads: dbt inlines such a model into its readers. */
export function throughEphemerals(ids: readonly string[], { nodes }: DbtNodes): string[] {
  const isEphemeral = (id: string) => asObject(nodes.get(id)?.config).materialized === 'ephemeral';
  const reached = new Set(ids);
  for (const id of reached)
    if (isEphemeral(id)) for (const parent of parentsOf(nodes.get(id) ?? {})) reached.add(parent);
  return [...reached].filter((id) => !isEphemeral(id));
}

/** What a generic test is declared on. The first dependency will not do: for `relationships` it is the other table. */
export function testedNode(test: JsonObject, { nodes }: DbtNodes): string | undefined {
  const attached = asText(test.attached_node);
  if (attached) return attached;
  if (test.test_metadata === undefined) return undefined;
  const parents = parentsOf(test);
  if (parents.length === 1) return parents[0];
  const call = asText(asObject(asObject(test.test_metadata).kwargs).model) ?? '';
  const quoted = [...call.matchAll(/['"]([^'"]+)['"]/g)].map(([, name]) => name).join('.');
  return parents.find((id) => texts([nodes.get(id)?.source_name, nodes.get(id)?.name]).join('.') === quoted);
}
