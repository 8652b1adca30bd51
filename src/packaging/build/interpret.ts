import { remembered } from '../../base/collections.js';
import type { SourceFile } from '../../base/source-file.js';
import { type Catalog, interpretCatalog } from '../../evidence/catalog/catalog.js';
import { type Checks, interpretChecks } from '../../evidence/checks/interpret-checks.js';
import { type HealthEvidence, lineageHealth } from '../../evidence/dbt/lineage-health.js';
import { testReports } from '../../evidence/dbt/recorded-runs.js';
import { type EvidenceSet, filesOf } from '../../evidence/evidence-set.js';
import { lineageOf, NO_SQL, readLineageEvidence, withMarts } from '../../evidence/lineage/lineage-evidence.js';
import type { Lineage } from '../../evidence/lineage/resolve.js';
import { integrationOf } from '../../evidence/lineage/runs.js';
import { assertionsOf, feedingRuns, lineageScope } from '../../evidence/lineage/scope.js';
import { storedUnreadGaps } from '../../evidence/lineage/server-gaps.js';
import { sqlParserLoader } from '../../evidence/lineage/sql/parser.js';
import { ColumnTracer } from '../../evidence/lineage/trace-column.js';
import type { Mapping } from '../../evidence/mapping/read-mapping.js';
import { storedMapping } from '../../evidence/mapping/source.js';
import { searchContent } from '../../evidence/policies/search-content.js';
import { FILE_SOURCES, type ReadSources } from '../../evidence/sources.js';
import { StoredSources } from '../../evidence/stored-sources.js';
import type { Series } from '../../format/bundle-info.js';
import type { Collection, SensitiveContent } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import type { Finding } from '../../format/notices.js';
import type { FiledFacts } from './read-facts.js';

/** Every kind of evidence but the filing, read from the bytes that will be sealed. */
export interface Interpretation extends ReadSources {
  collection: Collection;
  mapping: Mapping;
  /** False where no event, dbt file or declared hop was supplied, so that nothing can be said of any table. */
  hasLineage: boolean;
  lineage: Lineage;
  tracer: ColumnTracer;
  health: Finding[];
  checks: Checks;
  catalog: Catalog;
  content: SensitiveContent;
}

function readersOutsideDbt(lineage: Lineage): HealthEvidence['readers'] {
  return feedingRuns(lineage)
    .filter((run) => integrationOf(run) !== 'DBT')
    .map((run) => ({ job: run.job, tables: run.inputs.map(({ table }) => table) }));
}

/** The tests in dbt's results count whether the request names those under `validation`, under `lineage.dbt` or both. */
function reportsOf({ validation, dbt }: ReadSources, collection: Collection): SourceFile[] {
  const named = new Set(filesOf(collection, 'validation').map((file) => file.original_sha256));
  const repeated = filesOf(collection, 'dbt').filter((file) => named.has(file.original_sha256));
  return [...validation, ...testReports(dbt).filter(({ member }) => !repeated.some((file) => file.member === member))];
}

function cellCounter(kinds: FiledFacts['kinds'], { marts }: Lineage): (table: string, column: string) => number {
  const keyOf = (table: string, column: string): string => `${table}\0${column.toLowerCase()}`;
  const cells = new Map<string, Set<string>>();
  for (const { entry, address, primary } of kinds) {
    if (!entry || !primary) continue;
    const table = marts.get(entry.table)?.node?.table ?? entry.table;
    remembered(cells, keyOf(table, entry.column), () => new Set()).add(address);
  }
  return (table, column) => cells.get(keyOf(table, column))?.size ?? 0;
}

async function readSources(stored: StoredSources, { statements, gaps }: Collection, series: Series) {
  const sources: Record<string, unknown> = {};
  for (const [role, { read }] of FILE_SOURCES) {
    const absence = gaps.some((entry) => entry.role === role) ? 'unreadable' : 'not_supplied';
    if (read) sources[role] = read(await stored.sources(role), { series, statements, absence });
  }
  return sources as ReadSources;
}

export async function interpret(
  set: EvidenceSet,
  mapping: Mapping,
  { series, kinds }: FiledFacts,
): Promise<Interpretation> {
  const { folder, collection, loadParser = sqlParserLoader() } = set;
  const { statements } = collection;
  const stored = new StoredSources(folder, collection.files);
  const sources = await readSources(stored, collection, series);
  const marts = kinds.flatMap(({ entry }) => entry?.table ?? []);
  const evidence = withMarts(await readLineageEvidence(stored, statements, mapping), marts);
  const { filingName, projects } = evidence;
  const lineage = await lineageOf({ ...evidence, unread: storedUnreadGaps(collection) }, loadParser);
  const scope = lineageScope(lineage);
  return {
    ...sources,
    collection,
    mapping,
    hasLineage: filesOf(collection, 'lineage').length + sources.dbt.length + mapping.hops.length > 0,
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
      reports: reportsOf(sources, collection),
      assertions: assertionsOf(lineage),
      filing: { name: filingName, referenceDate: series.referenceDate },
      lineage: scope,
      ties: mapping.ties,
      waivers: statements.waivers,
      requiresFilingValidation: collection.required_evidence.includes('validation'),
      cellsFed: cellCounter(kinds, lineage),
    }),
    catalog: interpretCatalog({
      glossary: sources.glossary,
      policies: sources.policies,
      dbt: sources.dbt,
      settings: collection.catalog,
    }),
    content: await searchContent(set),
  };
}

export async function mappingOf({ folder, collection: { files }, mapping }: EvidenceSet): Promise<Mapping> {
  return mapping ?? storedMapping(await new StoredSources(folder, files).sources('mapping'));
}
