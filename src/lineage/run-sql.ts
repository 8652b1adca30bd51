import type { ParsedSql, SqlParser, SqlRelation, SqlStatement } from '../model/sql.js';
import type { History, Write } from './history.js';
import { facetText, type RunDataset } from './runs.js';

/** The statements that write one output, or why the run's SQL cannot be used for it. */
export type OutputSql = { statements: SqlStatement[] } | { statements?: undefined; reason: string | null };

const parsed = new WeakMap<SqlParser, Map<string, ParsedSql>>();

// Collection resolves the lineage again as it learns of more runs.
function parseOnce(parse: SqlParser, sql: string, dialect: string | undefined): ParsedSql {
  const known = parsed.get(parse) ?? new Map<string, ParsedSql>();
  const result = known.get(`${dialect} ${sql}`) ?? parse(sql, dialect);
  parsed.set(parse, known.set(`${dialect} ${sql}`, result));
  return result;
}

/** The datasets that a name in SQL can mean. Either side may leave out the database. */
export function datasetsNamed(relation: SqlRelation, datasets: readonly RunDataset[]): RunDataset[] {
  const name = relation.parts.join('.');
  const lower = name.toLowerCase();
  const tests: ((table: string) => boolean)[] = [
    (table) => table === name,
    (table) => table.toLowerCase() === lower,
    (table) => table.toLowerCase().endsWith(`.${lower}`) || lower.endsWith(`.${table.toLowerCase()}`),
  ];
  for (const test of tests) {
    const found = datasets.filter(({ table }) => test(table));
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
  const result = parseOnce(parse, query, dialect);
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
      reads.some((read) => datasetsNamed(read, [{ ...output, table: parts.join('.') }]).length > 0),
    );
    if (own) return { reason: `Its SQL also writes ${own.parts.join('.')}, which the run does not list as an output.` };
    const replaced = targeted.findLastIndex(({ writes }) => writes === 'replace' || writes === 'view');
    return { statements: targeted.slice(Math.max(replaced, 0)) };
  }
  const [only, second] = result.statements;
  if (only && !second && !only.target && run.outputs.length === 1) return { statements: [only] };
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
  const home = output.table.split('.');
  const parts = relation.parts.length === 2 && home.length === 3 ? [home[0], ...relation.parts] : relation.parts;
  return { ...history.spellingOf({ namespace: output.namespace, table: parts.join('.') }, run.startedAt), facets: {} };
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
