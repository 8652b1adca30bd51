import { lineageHealth } from '../answer/lineage-health.js';
import { lineageQuestion, sqlParserIf } from '../answer/lineage-question.js';
import { type Catalog, interpretCatalog } from '../catalog/catalog.js';
import { dbtProjects } from '../checks/dbt-projects.js';
import { type Checks, interpretChecks } from '../checks/interpret-checks.js';
import { type Adjustments, readAdjustments } from '../controls/adjustments.js';
import { type MartValue, readMartValues } from '../controls/mart-values.js';
import { type RunLog, readRunLog } from '../controls/run-log.js';
import { readEventFile } from '../lineage/event-files.js';
import { hasSql } from '../lineage/events.js';
import { type Lineage, resolveLineage } from '../lineage/resolve.js';
import { facetText } from '../lineage/runs.js';
import { assertionsOf, feedingRuns, lineageScope } from '../lineage/scope.js';
import { ColumnTracer } from '../lineage/trace-column.js';
import { type Mapping, NO_MAPPING, readMapping } from '../mapping/read-mapping.js';
import { type EvidenceSet, filesOf, filingOf, readSources } from '../model/evidence-set.js';
import type { Collection, SourceRole } from '../model/generated/types.js';
import { MEMBERS } from '../model/members.js';
import type { Finding } from '../model/notices.js';
import type { SourceFile } from '../model/source-file.js';

/** Every kind of evidence but the filing, read from the bytes that will be sealed. */
export interface Interpretation {
  collection: Collection;
  mapping: Mapping;
  /** False where no event or declared hop was supplied, so that nothing can be said of any table. */
  hasLineage: boolean;
  lineage: Lineage;
  tracer: ColumnTracer;
  health: Finding[];
  checks: Checks;
  catalog: Catalog;
  martValues: MartValue[];
  adjustments: Adjustments;
  runLog: RunLog;
  receipt: SourceFile | undefined;
}

export async function interpret(
  { folder, collection }: EvidenceSet,
  mapping: Mapping,
  referenceDate: string,
): Promise<Interpretation> {
  const { statements } = collection;
  const sources = (role: SourceRole): Promise<SourceFile[]> => readSources(folder, filesOf(collection, role));
  const absent = (role: SourceRole): { status: 'unreadable' | 'not_supplied' } => ({
    status: collection.gaps.some((entry) => entry.role === role) ? 'unreadable' : 'not_supplied',
  });
  const filingName = filingOf(collection).name;
  const reports = await sources('validation');
  const projects = dbtProjects(reports);
  const eventFiles = await sources('lineage');
  const events = eventFiles.flatMap((file) => readEventFile(file, new Set()).events);
  const parseSql = await sqlParserIf(projects.length > 0 || events.some(hasSql));
  const lineage = resolveLineage(events, lineageQuestion({ statements, filingName, mapping, projects }, parseSql));
  const scope = lineageScope(lineage);
  const readers = feedingRuns(lineage)
    .filter((run) => facetText(run.facets, 'jobType', 'integration') !== 'DBT')
    .map((run) => ({ job: run.job, tables: run.inputs.map(({ table }) => table) }));
  const mappedTables = [...lineage.marts].map(([typed, { node }]) => node?.table ?? typed);
  const noAdjustments = { status: 'declared_none', member: MEMBERS.collection } as const;
  return {
    collection,
    mapping,
    hasLineage: eventFiles.length > 0 || mapping.hops.length > 0,
    lineage,
    tracer: new ColumnTracer(lineage, filesOf(collection, 'mapping')[0]?.member ?? MEMBERS.collection),
    health: lineageHealth({ projects, lineage: scope, readers, mappedTables, layers: mapping.layers, parseSql }),
    checks: interpretChecks({
      reports,
      assertions: assertionsOf(lineage),
      filing: { name: filingName, referenceDate },
      lineage: scope,
      ties: mapping.ties,
      waivers: statements.waivers,
    }),
    catalog: interpretCatalog({
      glossary: await sources('glossary'),
      policies: await sources('policies'),
      settings: collection.catalog,
    }),
    martValues: (await sources('mart_values')).flatMap(readMartValues),
    adjustments:
      (await sources('adjustments')).map(readAdjustments)[0] ??
      (statements.no_adjustments ? noAdjustments : absent('adjustments')),
    runLog: (await sources('run_log')).map(readRunLog)[0] ?? absent('run_log'),
    receipt: (await sources('receipt'))[0],
  };
}

export async function mappingOf({ folder, collection }: EvidenceSet): Promise<Mapping> {
  return (await readSources(folder, filesOf(collection, 'mapping'))).map(readMapping)[0] ?? NO_MAPPING;
}
