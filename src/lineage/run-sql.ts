import type { SqlParser, SqlRelation, SqlStatement } from '../model/sql.js';
import { type History, namesOf, type Write } from './history.js';
import { facetText, type Run, type RunDataset } from './runs.js';

/** The statements that write one output, or why the run's SQL cannot be used for it. */
export type OutputSql =
  { statements: SqlStatement[]; positions: number[] } | { statements?: undefined; reason: string | null };

/** The datasets that a name in SQL can mean. Either side may leave out the database. */
function datasetsNamed(relation: SqlRelation, datasets: readonly RunDataset[]): RunDataset[] {
  const name = relation.parts.join('.');
  const lower = name.toLowerCase();
  const tests: ((table: string) => boolean)[] = [
    (table) => table === name,
    (table) => table.toLowerCase() === lower,
    (table) => table.toLowerCase().endsWith(`.${lower}`) || lower.endsWith(`.${table.toLowerCase()}`),
  ];
  for (const test of tests) {
    const found = datasets.filter((dataset) => namesOf(dataset).some(({ table }) => test(table)));
    if (found.length > 0) return found;
  }
  return [];
}

function writesTo(statement: SqlStatement, output: RunDataset): boolean {
  // dbt builds a table under a temporary name and then renames it.
  const parts = statement.target?.parts.map((part) => part.replace(/__dbt_tmp\d*$/i, ''));
  return parts !== undefined && datasetsNamed({ parts }, [output]).length > 0;
}

export function sqlOf({ run, output }: Write, parse: SqlParser): OutputSql {
  const query = facetText(run.facets, 'sql', 'query');
  if (!query) return { reason: null };
  const dialect = facetText(run.facets, 'sql', 'dialect') ?? output.namespace.split(':')[0];
  const result = parse(query, dialect);
  if (result.status === 'unparsed') return { reason: result.reason };
  const targeted = result.statements.filter((statement) => writesTo(statement, output));
  if (targeted.length > 0) {
    const others = result.statements.flatMap((statement) =>
      targeted.includes(statement) ? [] : (statement.target ?? []),
    );
    const unlisted = others.filter((target) => datasetsNamed(target, run.outputs).length === 0);
    const reads = targeted.flatMap((statement) => statement.reads);
    // Pinning such a table by time would credit it to an older run.
    const own = unlisted.find(({ parts }) =>
      reads.some((read) => datasetsNamed(read, [{ namespace: '', table: parts.join('.'), facets: {} }]).length > 0),
    );
    if (own) return { reason: `Its SQL also writes ${own.parts.join('.')}, which the run does not list as an output.` };
    const replaced = targeted.findLastIndex(({ writes }) => writes === 'replace' || writes === 'view');
    const statements = targeted.slice(Math.max(replaced, 0));
    return { statements, positions: statements.map((statement) => result.statements.indexOf(statement)) };
  }
  const [only, second] = result.statements;
  if (only && !second && !only.target && run.outputs.length === 1) return { statements: [only], positions: [0] };
  return { reason: 'No statement of its SQL is known to write this table.' };
}

/** The dataset that a run's SQL reads, declared or not. Undefined if the name fits several of the run's datasets. */
export function datasetOf(relation: SqlRelation, { run, output }: Write, history: History): RunDataset | undefined {
  const [input, another] = datasetsNamed(relation, run.inputs);
  if (input) return another ? undefined : input;
  const [own, second] = datasetsNamed(relation, run.outputs);
  // A bare `orders` need not be the `mart.orders` that is being written.
  if (own && !second && relation.parts.length > 1) return own;
  // `schema.table` lies in the database of the table that is being written.
  const { namespace, table } = namesOf(output).at(-1) ?? output;
  const home = table.split('.');
  const parts = relation.parts.length === 2 && home.length === 3 ? [home[0], ...relation.parts] : relation.parts;
  const name = history.spellingOf({ namespace, table: parts.join('.') }, run.startedAt);
  return { ...name, facets: { datasetType: { datasetType: 'TABLE' } } };
}

/** Whether a run only indexes, analyses or grants. It may list the table as an output, and changes no row. */
export function onlyMaintains(run: Run, parse: SqlParser): boolean {
  const query = facetText(run.facets, 'sql', 'query') ?? '';
  if (!/^\s*(analy[sz]e|create\s+(unique\s+)?index|grant|revoke|comment\s+on)\b/i.test(query)) return false;
  const result = parse(query, facetText(run.facets, 'sql', 'dialect') ?? run.outputs[0]?.namespace);
  return result.status === 'parsed' && result.statements.length === 0;
}

/** dbt lists an ephemeral model as an input, though it is only a CTE in the SQL. */
export function isInlined(input: RunDataset, { run }: Write): boolean {
  const name = (input.table.split('.').at(-1) ?? '').toLowerCase();
  const inlined: string[] =
    facetText(run.facets, 'sql', 'query')
      ?.toLowerCase()
      .match(/__dbt__cte__\w+/g) ?? [];
  return inlined.includes(`__dbt__cte__${name}`);
}
