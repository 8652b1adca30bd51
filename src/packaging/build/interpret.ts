import type { SourceFile } from '../../base/source-file.js';
import { type Adjustments, readAdjustments } from '../../evidence/adjustments/adjustments.js';
import { type Catalog, interpretCatalog } from '../../evidence/catalog/catalog.js';
import { type Checks, interpretChecks } from '../../evidence/checks/interpret-checks.js';
import { type HealthEvidence, lineageHealth } from '../../evidence/dbt/lineage-health.js';
import { type EvidenceSet, filesOf, readSources } from '../../evidence/evidence-set.js';
import { lineageOf, NO_SQL, readLineageEvidence, storedMapping } from '../../evidence/lineage/lineage-evidence.js';
import type { Lineage } from '../../evidence/lineage/resolve.js';
import { integrationOf } from '../../evidence/lineage/runs.js';
import { assertionsOf, feedingRuns, lineageScope } from '../../evidence/lineage/scope.js';
import { sqlParserLoader } from '../../evidence/lineage/sql/parser.js';
import { ColumnTracer } from '../../evidence/lineage/trace-column.js';
import type { Mapping } from '../../evidence/mapping/read-mapping.js';
import { type MartValue, readMartValues } from '../../evidence/marts/mart-values.js';
import { type RunLog, readRunLog } from '../../evidence/run-log/run-log.js';
import type { Collection, SourceRole } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import type { Finding } from '../../format/notices.js';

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

function readersOutsideDbt(lineage: Lineage): HealthEvidence['readers'] {
  return feedingRuns(lineage)
    .filter((run) => integrationOf(run) !== 'DBT')
    .map((run) => ({ job: run.job, tables: run.inputs.map(({ table }) => table) }));
}

export async function interpret(set: EvidenceSet, mapping: Mapping, referenceDate: string): Promise<Interpretation> {
  const { folder, collection, loadParser = sqlParserLoader() } = set;
  const { statements, files } = collection;
  const sources = (role: SourceRole): Promise<SourceFile[]> => readSources(folder, filesOf(collection, role));
  const absent = (role: SourceRole): { status: 'unreadable' | 'not_supplied' } => ({
    status: collection.gaps.some((entry) => entry.role === role) ? 'unreadable' : 'not_supplied',
  });
  const evidence = await readLineageEvidence({ folder, files }, statements, { mapping });
  const { filingName, projects } = evidence;
  const lineage = await lineageOf(evidence, loadParser);
  const scope = lineageScope(lineage);
  const noAdjustments = { status: 'declared_none', member: MEMBERS.collection } as const;
  return {
    collection,
    mapping,
    hasLineage: filesOf(collection, 'lineage').length > 0 || mapping.hops.length > 0,
    lineage,
    tracer: new ColumnTracer(lineage, filesOf(collection, 'mapping')[0]?.member ?? MEMBERS.collection),
    health: lineageHealth({
      projects,
      lineage: scope,
      readers: readersOutsideDbt(lineage),
      mappedTables: [...lineage.marts].map(([typed, { node }]) => node?.table ?? typed),
      layers: mapping.layers,
      parseSql: projects.length > 0 ? await loadParser() : NO_SQL,
    }),
    checks: interpretChecks({
      reports: await sources('validation'),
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
    martValues: (await sources('mart_values')).flatMap((file) => readMartValues(file, referenceDate)),
    adjustments:
      (await sources('adjustments')).map((file) => readAdjustments(file, referenceDate))[0] ??
      (statements.no_adjustments ? noAdjustments : absent('adjustments')),
    runLog: (await sources('run_log')).map(readRunLog)[0] ?? absent('run_log'),
    receipt: (await sources('receipt'))[0],
  };
}

export async function mappingOf({ folder, collection: { files }, mapping }: EvidenceSet): Promise<Mapping> {
  return mapping ?? storedMapping({ folder, files });
}
