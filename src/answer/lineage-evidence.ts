import type { DbtProject } from '../checks/dbt-projects.js';
import type { LineageQuestion } from '../lineage/question.js';
import { loadSqlParser } from '../lineage/sql/parser.js';
import type { Mapping } from '../mapping/read-mapping.js';
import type { Statements } from '../model/generated/types.js';
import type { SqlParser } from '../model/sql.js';

const NO_SQL: SqlParser = () => ({ status: 'unparsed', reason: 'The SQL parser was not loaded.' });

/** The parser takes most of a second to load, so evidence without SQL does without it. */
export function sqlParserIf(needed: boolean): Promise<SqlParser> {
  return needed ? loadSqlParser() : Promise.resolve(NO_SQL);
}

/** Collection and the build ask the same question, so that the stored events give the lineage that was collected. */
export function lineageQuestion(
  evidence: { statements: Statements; filingName: string; mapping: Mapping; projects: readonly DbtProject[] },
  parseSql: SqlParser,
): LineageQuestion {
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
