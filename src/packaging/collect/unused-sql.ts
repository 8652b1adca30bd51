import { groupsOf } from '../../base/collections.js';
import { asObject, compareText, type JsonObject, jsonBytes } from '../../base/json.js';
import { mayBeSameTable } from '../../base/names.js';
import { listed } from '../../base/wording.js';
import { documentsOf, type ReportDocument } from '../../evidence/checks/report-form.js';
import { type DbtNodes, dbtNodesOf, parentsOf } from '../../evidence/dbt/manifest.js';
import { tableNamesOf } from '../../evidence/lineage/dataset-names.js';
import type { Lineage } from '../../evidence/lineage/resolve.js';
import { feedingRuns } from '../../evidence/lineage/scope.js';
import type { CollectedFile } from '../../format/generated/types.js';
import { gap } from '../../format/notices.js';
import type { Gathering } from './gathering.js';

const UNUSED_SQL = "the SQL of models on no filed cell's path";

const holdsSql = (node: JsonObject | undefined): boolean => Boolean(node?.compiled_code ?? node?.compiled_sql);
const lastPart = (name: string): string => name.slice(name.lastIndexOf('.') + 1).toLowerCase();

/** The ids of the nodes that may be one of the tables. */
function idsOf(tables: readonly string[], manifest: DbtNodes): Set<string> {
  const byLastPart = groupsOf(tables, lastPart);
  const isAmong = (name: string) => byLastPart.get(lastPart(name))?.some((table) => mayBeSameTable(table, name));
  return new Set([...manifest.tableNames].flatMap(([id, names]) => (names.some(isAmong) ? id : [])));
}

function withAncestors(ids: Set<string>, { nodes }: DbtNodes): Set<string> {
  for (const id of ids) for (const parent of parentsOf(nodes.get(id) ?? {})) ids.add(parent);
  return ids;
}

/** The stored files that hold a manifest, among the reports and among dbt's own files. */
async function storedManifests(gathering: Gathering): Promise<{ file: CollectedFile; documents: ReportDocument[] }[]> {
  const sources = [...(await gathering.sources('validation')), ...(await gathering.sources('dbt'))];
  return sources.flatMap((source) => {
    const file = gathering.files.find(({ member }) => member === source.member);
    const documents = documentsOf(source);
    return file && documents.some(({ kind }) => kind === 'dbt_manifest') ? { file, documents } : [];
  });
}

/** The body of a manifest without the SQL of the nodes that are not needed, or nothing if all are. */
function withoutUnusedSql({ body }: ReportDocument, needed: ReadonlySet<string>): JsonObject | undefined {
  const entries = Object.entries(asObject(body.nodes));
  const isUnused = ([id, node]: [string, unknown]): boolean => holdsSql(asObject(node)) && !needed.has(id);
  if (!entries.some(isUnused)) return undefined;
  const nodes = entries.map((entry) => {
    const { compiled_code, compiled_sql, ...rest } = asObject(entry[1]);
    return isUnused(entry) ? [entry[0], { ...rest, sql_withheld: true }] : entry;
  });
  return { ...body, nodes: Object.fromEntries(nodes) };
}

/**
 * Takes out of every stored manifest the SQL of the models that feed no mart, by the lineage and by dbt's own graph.
 * A supplement that needs SQL which an earlier bundle left out gets a gap.
 */
export async function dropUnusedSql(
  marts: readonly string[],
  lineage: Lineage | undefined,
  gathering: Gathering,
): Promise<void> {
  const runs = lineage ? feedingRuns(lineage) : [];
  const datasets = [...(lineage?.nodes ?? []).map(({ dataset }) => dataset), ...runs.flatMap(({ outputs }) => outputs)];
  const tables = [...marts, ...datasets.flatMap(tableNamesOf), ...(lineage?.nodes ?? []).map(({ table }) => table)];
  const explained = runs.flatMap(({ facets, outputs }) => (facets.sql ? outputs.flatMap(tableNamesOf) : []));
  for (const { file, documents } of await storedManifests(gathering)) {
    const lacking: string[] = [];
    const bodies = documents.map((document) => {
      const [manifest] = dbtNodesOf([document], 'dbt_manifest');
      if (!manifest) return undefined;
      const onPath = idsOf(tables, manifest);
      const known = idsOf(explained, manifest);
      for (const id of onPath) if (manifest.nodes.get(id)?.sql_withheld && !known.has(id)) lacking.push(id);
      return withoutUnusedSql(document, withAncestors(onPath, manifest));
    });
    if (lacking.length > 0) {
      const message = `The earlier bundle stored ${file.name} without the SQL of ${listed(lacking)}, which no filed cell needed then.`;
      const remedy = 'Name that manifest again in a supplement.';
      gathering.addGap(file.role, gap('MODEL_SQL_NOT_KEPT', file.name, message, remedy));
    }
    if (!bodies.some(Boolean)) continue;
    const kept = documents.map(({ body }, at) => bodies[at] ?? body);
    await gathering.write(file.member, jsonBytes(kept.length === 1 ? kept[0] : kept));
    file.removed = [...new Set([...file.removed, UNUSED_SQL])].sort(compareText);
  }
}

/**
 * A file that a supplement names again is passed over as one already stored. While `take` runs, that does not hold
 * for a manifest that lost SQL, so the whole file takes the place of the earlier copy.
 */
export async function retakingManifests(gathering: Gathering, take: () => Promise<void>): Promise<void> {
  const pruned = gathering.files.filter(({ removed }) => removed.includes(UNUSED_SQL));
  const hashes = new Map(pruned.map((file) => [file, file.original_sha256]));
  for (const file of pruned) file.original_sha256 = null;
  await take();
  for (const [file, hash] of hashes) {
    const isRetaken = gathering.files.some((other) => other.role === file.role && other.original_sha256 === hash);
    if (isRetaken) gathering.files = gathering.files.filter((other) => other !== file);
    file.original_sha256 = hash;
  }
}
