import { groupsOf } from '../../base/collections.js';
import { asNumber, asObject, asObjects, asText, type JsonObject } from '../../base/json.js';
import type { SourceFile } from '../../base/source-file.js';
import { toInstant } from '../../base/time.js';
import { listed } from '../../base/wording.js';
import { type Gap, gap } from '../../format/notices.js';
import { documentsOf, type ReportDocument } from '../checks/report-form.js';
import { compiledSqlOf, type DbtNodes, dbtNodesOf, parentsOf, texts, throughEphemerals, typeOfId } from './manifest.js';

/** One attempt of dbt to build a model, snapshot or seed. */
export interface DbtRun {
  /** dbt's unique id of what was built. */
  id: string;
  invocation: string;
  project: string;
  adapter: string | null;
  dbtVersion: string | null;
  succeeded: boolean;
  startedAt: string;
  endedAt: string;
  table: string;
  inputs: string[];
  materialized: string | null;
  /** Null unless it is the SQL that ran, and all that shaped the table. */
  sql: string | null;
  checksum: string | null;
  rowCount: number | null;
  /** Why the SQL is not known. It matters only if the run fed the filing. */
  gaps: Gap[];
  member: string;
}

export interface DbtRecord {
  runs: DbtRun[];
  gaps: Gap[];
}

const BUILDING_COMMANDS = ['run', 'build', 'seed', 'snapshot', 'retry'];
const BUILT_TYPES = ['model', 'seed', 'snapshot'];
const ATTEMPTED = ['success', 'error', 'partial success'];
const KNOWN_MATERIALIZATIONS = ['table', 'view', 'incremental', 'snapshot', 'seed'];
/** With other codes, such as Snowflake's `SUCCESS`, dbt's count is not one of the table's rows. */
const COUNTING_CODES = ['SELECT', 'INSERT', 'CREATE TABLE'];
const COPY_BOTH = 'Copy manifest.json together with run_results.json, before the next dbt command overwrites them.';

const idOf = (result: JsonObject): string => asText(result.unique_id) ?? '';
const invocationOf = ({ body }: ReportDocument) => asText(asObject(body.metadata).invocation_id);

/** A model that was skipped or only compiled did not touch its table. */
function attemptsIn({ body }: ReportDocument): JsonObject[] {
  if (!BUILDING_COMMANDS.includes(asText(asObject(body.args).which) ?? '')) return [];
  return asObjects(body.results).filter(
    (result) => BUILT_TYPES.includes(typeOfId(idOf(result))) && ATTEMPTED.includes(asText(result.status) ?? ''),
  );
}

function rowCountOf(result: JsonObject, materialized: string | null): number | null {
  const { code, rows_affected } = asObject(result.adapter_response);
  const rows = asNumber(rows_affected) ?? -1;
  const isWholeTable = materialized === 'table' || materialized === 'seed';
  return isWholeTable && rows >= 0 && COUNTING_CODES.includes(asText(code) ?? '') ? rows : null;
}

/** What shapes a table besides its SQL, in words. */
function otherWorkOf(node: JsonObject, hooked: ReadonlySet<string>): string | undefined {
  const materialized = asText(asObject(node.config).materialized) ?? 'unnamed';
  if (!KNOWN_MATERIALIZATIONS.includes(materialized)) return `the materialization ${materialized}`;
  const isHooked = texts([node.alias, node.name]).some((name) => hooked.has(name.toLowerCase()));
  return isHooked ? 'a hook that may change its rows' : undefined;
}

function otherWorkGap(table: string, otherWork: string): Gap {
  const message = `dbt builds ${table} with ${otherWork}, so its SQL need not show all that shaped it.`;
  const remedy = "Move that work into the model's SQL, or declare the table's columns under `hops` in the mapping.";
  return gap('DBT_BUILD_NOT_UNDERSTOOD', table, message, remedy);
}

/** With another invocation's manifest, the time of the write is known, and its SQL and checksum are not. */
function runOf(
  result: JsonObject,
  results: ReportDocument,
  manifest: DbtNodes,
  hooked: ReadonlySet<string>,
): DbtRun | undefined {
  const id = idOf(result);
  const node = manifest.nodes.get(id);
  const tableOf = (nodeId: string) => manifest.tableNames.get(nodeId)?.[0];
  const table = tableOf(id);
  const execution = asObjects(result.timing).find((step) => step.name === 'execute');
  const startedAt = toInstant(asText(execution?.started_at) ?? '');
  const endedAt = toInstant(asText(execution?.completed_at) ?? '');
  const invocation = invocationOf(results);
  if (!node || !table || !startedAt || !endedAt || !invocation) return undefined;
  if (result.relation_name && result.relation_name !== node.relation_name) return undefined;

  const isOwn = manifest.metadata.invocation_id === invocation;
  const materialized = asText(asObject(node.config).materialized) ?? null;
  const otherWork = otherWorkOf(node, hooked);
  const checksum = asObject(node.checksum);
  return {
    id,
    invocation,
    project: asText(manifest.metadata.project_name) ?? 'dbt',
    adapter: asText(manifest.metadata.adapter_type) ?? null,
    dbtVersion: asText(asObject(results.body.metadata).dbt_version) ?? null,
    succeeded: result.status === 'success',
    startedAt,
    endedAt,
    table,
    inputs: throughEphemerals(parentsOf(node), manifest).flatMap((parent) => tableOf(parent) ?? []),
    materialized,
    sql: (isOwn && !otherWork && compiledSqlOf(node)) || null,
    // For a large seed dbt records the path instead, which says nothing of its content.
    checksum: (isOwn && checksum.name === 'sha256' && asText(checksum.checksum)) || null,
    rowCount: rowCountOf(result, materialized),
    gaps: otherWork ? [otherWorkGap(table, otherWork)] : [],
    member: isOwn ? manifest.member : results.member,
  };
}

function recordOf(results: ReportDocument, manifests: readonly DbtNodes[]): DbtRecord {
  const { name } = results;
  const own = manifests.filter(({ metadata }) => metadata.invocation_id === invocationOf(results));
  const usable = own.length > 0 ? own : manifests;
  const hooked = new Set(usable.flatMap(({ nodes }) => [...nodes.values()].flatMap((node) => texts(node.hook_writes))));
  const attempts = attemptsIn(results);
  const runs: DbtRun[] = [];
  const unread: string[] = [];
  for (const result of attempts) {
    const manifest = usable.find(({ nodes }) => nodes.has(idOf(result)));
    const run = manifest && runOf(result, results, manifest, hooked);
    if (run) runs.push(run);
    else if (result.status !== 'error') unread.push(idOf(result));
  }
  if (attempts.length > 0 && own.length === 0) {
    const message = `No manifest under lineage.dbt is of the dbt invocation that wrote ${name}, so the SQL that ran is not known.`;
    return { runs, gaps: [gap('DBT_MANIFEST_OTHER_RUN', name, message, COPY_BOTH)] };
  }
  if (unread.length === 0) return { runs, gaps: [] };
  const message = `${name} and its manifest do not give the table and the time of ${listed(unread)}.`;
  return { runs, gaps: [gap('DBT_RUNS_MISSING', name, message, 'Supply both files as dbt wrote them.')] };
}

function nothingBuilt(documents: readonly ReportDocument[]): Gap {
  const names = listed(documents.map(({ name }) => name));
  const message = `No run_results.json under lineage.dbt shows that dbt built a table. The files are ${names}.`;
  const remedy =
    'Copy the target folder straight after `dbt build` or `dbt run`. `dbt test`, `compile` and `docs generate` overwrite its results.';
  return gap('DBT_RUNS_MISSING', 'lineage.dbt', message, remedy);
}

/** What the stored files of `lineage.dbt` say that dbt built. */
export function recordedRuns(files: readonly SourceFile[]): DbtRecord {
  const documents = files.flatMap(documentsOf);
  const manifests = dbtNodesOf(documents, 'dbt_manifest');
  const results = documents.filter(({ kind }) => kind === 'dbt_results');
  const records = results.map((document) => recordOf(document, manifests));
  const gaps = records.flatMap((record) => record.gaps);
  const copies = groupsOf(
    records.flatMap((record) => record.runs),
    ({ invocation, id }) => `${invocation}\0${id}`,
  );
  const runs = [...copies.values()].map(([first]) => first);
  if (documents.length > 0 && runs.length + gaps.length === 0) gaps.push(nothingBuilt(documents));
  return { runs, gaps };
}

/** By dbt's unique id: the time of the last results in which it was built. */
export function lastBuilt(documents: readonly ReportDocument[]): Map<string, string> {
  const times = new Map<string, string>();
  for (const document of documents) {
    const time = toInstant(asText(asObject(document.body.metadata).generated_at) ?? '') ?? '';
    const built = attemptsIn(document).filter(({ status }) => status === 'success');
    for (const id of built.map(idOf)) if (time > (times.get(id) ?? '')) times.set(id, time);
  }
  return times;
}

/** The files that hold results of tests, with the manifests that define them. None where no test was run. */
export function testReports(files: readonly SourceFile[]): SourceFile[] {
  const isTest = (result: JsonObject): boolean => typeOfId(idOf(result)) === 'test' && result.status !== 'success';
  const hasTests = (file: SourceFile) => documentsOf(file).some(({ body }) => asObjects(body.results).some(isTest));
  const isManifest = (file: SourceFile) => documentsOf(file).some(({ kind }) => kind === 'dbt_manifest');
  return files.some(hasTests) ? files.filter((file) => hasTests(file) || isManifest(file)) : [];
}
