import { distinct } from '../../base/collections.js';
import type { SourceFile } from '../../base/source-file.js';
import type { Statements } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import type { Gap } from '../../format/notices.js';
import { type DbtProject, dbtProjects } from '../dbt/projects.js';
import { type DbtRecord, recordedRuns } from '../dbt/recorded-runs.js';
import { filingOf } from '../evidence-set.js';
import { namesTableByRule } from '../mapping/apply-entry.js';
import type { Mapping } from '../mapping/read-mapping.js';
import { storedMapping } from '../mapping/source.js';
import { parsedOnce, type StoredSources } from '../stored-sources.js';
import { dbtEvents } from './dbt-events.js';
import { declaredWriterEvents } from './declared-writer.js';
import { readEventFile } from './event-files.js';
import { hasSql, type RunEvent } from './events.js';
import type { LineageQuestion } from './question.js';
import { type Lineage, resolveLineage } from './resolve.js';
import { foldRuns, queryOf } from './runs.js';
import type { SqlParser, SqlParserLoader } from './sql/statement.js';

/** Everything that decides a filing's lineage. Collection and the build read it alike, and so agree. */
export interface LineageEvidence {
  statements: Statements;
  filingName: string;
  mapping: Mapping;
  /** The mapping's tables, as typed. */
  marts: string[];
  projects: DbtProject[];
  dbt: DbtRecord;
  /** Only those that were emitted. */
  events: RunEvent[];
  unread?: Gap[];
}

export const NO_SQL: SqlParser = () => ({ status: 'unparsed', reason: 'The SQL parser was not loaded.' });

const eventsOf = (file: SourceFile): RunEvent[] => parsedOnce(file, () => readEventFile(file, new Set()).events);

/** `known` is the mapping, where the caller has read it from the same files already. */
export async function readLineageEvidence(
  stored: StoredSources,
  statements: Statements,
  known?: Mapping,
): Promise<LineageEvidence> {
  const mapping = known ?? storedMapping(await stored.sources('mapping'));
  const dbtFiles = await stored.sources('dbt');
  return {
    statements,
    filingName: filingOf(stored).name,
    mapping,
    marts: distinct(mapping.entries.filter((entry) => !namesTableByRule(entry)).map(({ table }) => table)),
    projects: dbtProjects([...dbtFiles, ...(await stored.sources('validation'))]),
    dbt: recordedRuns(dbtFiles),
    events: (await stored.sources('lineage')).flatMap(eventsOf),
  };
}

/** Adds the tables that the mapping names by placeholder, which only the filing's facts show. */
export function withMarts(evidence: LineageEvidence, tables: readonly string[]): LineageEvidence {
  return { ...evidence, marts: distinct([...evidence.marts, ...tables]) };
}

export function lineageQuestion(evidence: LineageEvidence, parseSql: SqlParser): LineageQuestion {
  const { statements, filingName, mapping, projects } = evidence;
  return {
    runId: statements.run_id ?? undefined,
    filingName,
    submittedAt: statements.submitted_at,
    marts: evidence.marts,
    origins: mapping.origins,
    hops: mapping.hops,
    aliases: mapping.aliases,
    unread: evidence.unread,
    relations: projects
      .flatMap((project) => project.relations)
      .map(({ name, otherNames, kind, materialized, columns, columnsComplete, columnTypes }) => ({
        names: [name, ...otherNames],
        kind,
        materialized,
        columns: { names: columns, complete: columnsComplete },
        columnTypes,
      })),
    parseSql,
  };
}

/** The emitted events, and those that stand in memory for dbt's files and for a declared writer. */
function withDerivedEvents(evidence: LineageEvidence) {
  const { events: emitted, dbt, statements } = evidence;
  const fromDbt = dbtEvents(dbt.runs, dbt.runs.length > 0 ? foldRuns(emitted) : []);
  const recorded = [...emitted, ...fromDbt.events];
  const writer = statements.produced_by;
  const declared = writer ? declaredWriterEvents(writer, foldRuns(recorded), lineageQuestion(evidence, NO_SQL)) : [];
  return { events: [...recorded, ...declared], recordOf: fromDbt.recordOf };
}

/** The lineage from all that records or declares it. */
export async function lineageOf(evidence: LineageEvidence, loadParser: SqlParserLoader): Promise<Lineage> {
  const { events, recordOf } = withDerivedEvents(evidence);
  // The parser takes most of a second to load, so events without SQL do without it.
  const parseSql = events.some(hasSql) ? await loadParser() : NO_SQL;
  const lineage = resolveLineage(events, lineageQuestion(evidence, parseSql));
  for (const run of lineage.history.runs) {
    // A vendor's writer is not built from the pipeline's commit.
    if (run.member === MEMBERS.collection) continue;
    run.facets.stated = { checksum: recordOf(run)?.checksum, code_version: evidence.statements.code_version };
  }
  for (const { write, declared, copiesColumns, gaps } of lineage.nodes) {
    // A declared hop is the remedy for these gaps. A column that it leaves out has a gap of its own.
    const isDeclared = declared.length > 0 || copiesColumns;
    if (write && !(isDeclared && !queryOf(write.run))) gaps.push(...(recordOf(write.run)?.gaps ?? []));
  }
  lineage.anchor.gaps.push(...evidence.dbt.gaps);
  return lineage;
}
