import type { SourceFile } from '../../base/source-file.js';
import type { Statements } from '../../format/generated/types.js';
import { type DbtProject, dbtProjects } from '../dbt/projects.js';
import { filingOf } from '../evidence-set.js';
import type { Mapping } from '../mapping/read-mapping.js';
import { storedMapping } from '../mapping/source.js';
import { parsedOnce, type StoredSources } from '../stored-sources.js';
import { readEventFile } from './event-files.js';
import { hasSql, type RunEvent } from './events.js';
import type { LineageQuestion } from './question.js';
import { type Lineage, resolveLineage } from './resolve.js';
import type { SqlParser, SqlParserLoader } from './sql/statement.js';

/** Everything that decides a filing's lineage. Collection and the build read it alike, and so agree. */
export interface LineageEvidence {
  statements: Statements;
  filingName: string;
  mapping: Mapping;
  projects: DbtProject[];
  events: RunEvent[];
}

export const NO_SQL: SqlParser = () => ({ status: 'unparsed', reason: 'The SQL parser was not loaded.' });

const eventsOf = (file: SourceFile): RunEvent[] => parsedOnce(file, () => readEventFile(file, new Set()).events);

/** `mapping` is given where the caller has read it from the same files already. */
export async function readLineageEvidence(
  stored: StoredSources,
  statements: Statements,
  mapping?: Mapping,
): Promise<LineageEvidence> {
  return {
    statements,
    filingName: filingOf(stored).name,
    mapping: mapping ?? storedMapping(await stored.sources('mapping')),
    projects: dbtProjects(await stored.sources('validation')),
    events: (await stored.sources('lineage')).flatMap(eventsOf),
  };
}

export function lineageQuestion(evidence: LineageEvidence, parseSql: SqlParser): LineageQuestion {
  const { statements, filingName, mapping, projects } = evidence;
  return {
    runId: statements.run_id ?? undefined,
    filingName,
    submittedAt: statements.submitted_at,
    marts: mapping.entries.map(({ table }) => table),
    origins: mapping.origins,
    hops: mapping.hops,
    relations: projects
      .flatMap((project) => project.relations)
      .map(({ name, otherNames, kind, materialized, columns, columnsComplete }) => ({
        names: [name, ...otherNames],
        kind,
        materialized,
        columns: { names: columns, complete: columnsComplete },
      })),
    parseSql,
  };
}

/** The parser takes most of a second to load, so events without SQL do without it. */
export async function lineageOf(evidence: LineageEvidence, loadParser: SqlParserLoader): Promise<Lineage> {
  const parseSql = evidence.events.some(hasSql) ? await loadParser() : NO_SQL;
  return resolveLineage(evidence.events, lineageQuestion(evidence, parseSql));
}
