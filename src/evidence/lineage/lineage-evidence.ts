import type { CollectedFile, Statements } from '../../format/generated/types.js';
import { type DbtProject, dbtProjects } from '../dbt/projects.js';
import { filesOf, filingOf, readSources } from '../evidence-set.js';
import { type Mapping, NO_MAPPING, readMapping } from '../mapping/read-mapping.js';
import { readEventFile } from './event-files.js';
import { hasSql, type RunEvent } from './events.js';
import type { LineageQuestion } from './question.js';
import { type Lineage, resolveLineage } from './resolve.js';
import type { SqlParser, SqlParserLoader } from './sql/statement.js';

/** The files of an evidence set, finished or still being collected. */
interface StoredFiles {
  folder: string;
  files: CollectedFile[];
}

/** Everything that decides a filing's lineage. Collection and the build read it alike, and so agree. */
export interface LineageEvidence {
  statements: Statements;
  filingName: string;
  mapping: Mapping;
  projects: DbtProject[];
  events: RunEvent[];
}

export const NO_SQL: SqlParser = () => ({ status: 'unparsed', reason: 'The SQL parser was not loaded.' });

export async function storedMapping(stored: StoredFiles): Promise<Mapping> {
  const [file] = await readSources(stored.folder, filesOf(stored, 'mapping'));
  return file ? readMapping(file) : NO_MAPPING;
}

async function storedEvents(stored: StoredFiles): Promise<RunEvent[]> {
  const files = await readSources(stored.folder, filesOf(stored, 'lineage'));
  return files.flatMap((file) => readEventFile(file, new Set()).events);
}

/** `known` is what the caller has already read from the same files. */
export async function readLineageEvidence(
  stored: StoredFiles,
  statements: Statements,
  known: Partial<Pick<LineageEvidence, 'mapping' | 'events'>> = {},
): Promise<LineageEvidence> {
  return {
    statements,
    filingName: filingOf(stored).name,
    mapping: known.mapping ?? (await storedMapping(stored)),
    projects: dbtProjects(await readSources(stored.folder, filesOf(stored, 'validation'))),
    events: known.events ?? (await storedEvents(stored)),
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
