import { wordSet } from '../base/collections.js';
import { matchSqlName } from '../base/names.js';
import type { SqlLibrary } from '../evidence/lineage/sql/parser.js';
import { nestTokens, splitAt, type Token } from '../evidence/lineage/sql/tokens.js';
import type { PlannedMart, PlannedStep, RecomputationPlan } from '../format/generated/types.js';
import { remark } from './duckdb-script.js';

const CHANGE_NO_ROW = ['BEGIN', 'COMMIT', 'DROP', 'ANALYZE', 'GRANT'];
const QUERY_WORDS = ['SELECT', 'WITH', '('];
/** After a table's name, these show that it has no alias. */
const AFTER_TABLE = wordSet(
  ', WHERE GROUP HAVING ORDER LIMIT WINDOW UNION EXCEPT INTERSECT JOIN INNER LEFT RIGHT FULL CROSS NATURAL ON USING',
);

const stepName = (position: number): string => `recomputed_${position + 1}`;

/** The one query of a step, if its SQL is that alone or creates a table or view from it. */
function queryOf({ sql, dialect, constant_rows }: PlannedStep, library: SqlLibrary): Token[] | undefined {
  if (sql === undefined || constant_rows) return undefined;
  const { tokens } = library.tokenize(sql, dialect as Parameters<SqlLibrary['tokenize']>[1]);
  const statements = splitAt(nestTokens(sql, tokens ?? []) ?? [], ';');
  const [statement, second] = statements.filter(([first]) => !CHANGE_NO_ROW.includes(first?.word ?? ''));
  if (!statement || second) return undefined;
  const head =
    statement[0]?.word === 'CREATE' ? statement.slice(0, statement.findIndex(({ word }) => word === 'AS') + 1) : [];
  const query = statement.slice(head.length);
  return QUERY_WORDS.includes(query[0]?.word ?? '') && !head.some(({ word }) => word === '(') ? query : undefined;
}

/** The SQL of some tokens, in which each table that `renamed` knows has its other name. */
function withTables(tokens: Token[], renamed: (table: string) => string | undefined): string {
  let text = '';
  for (let at = 0, token = tokens[0]; token; token = tokens[++at]) {
    let end = at;
    while (tokens[end + 1]?.word === '.' && tokens[end + 2]) end += 2;
    const parts = tokens.slice(at, end + 1).map((part) => part.text);
    const before = tokens[at - 1]?.word ?? '';
    const isTable = before === 'FROM' || before === 'JOIN' || (before === ',' && end > at);
    const name = isTable ? renamed(parts.join('').replace(/["`]/g, '')) : undefined;
    if (name) {
      const next = tokens[end + 1];
      text += `${token.lead}${name}${!next || AFTER_TABLE.has(next.word) ? ` ${parts.at(-1)}` : ''}`;
      at = end;
    } else text += token.lead + token.text + withTables(token.inside, renamed) + (token.closing ?? '');
  }
  return text;
}

function martQuery(mart: PlannedMart, steps: PlannedStep[], queries: (Token[] | undefined)[]): string[] {
  if (!queries[mart.step])
    return [remark(`${mart.table} is left out: it is not made by one query that the bundle holds.`)];
  const needed = new Set([mart.step]);
  for (const position of needed)
    if (queries[position]) for (const { step } of steps[position]?.inputs ?? []) needed.add(step);
  const own = [...steps.entries()].filter(([position]) => needed.has(position));
  const ctes = own.flatMap(([position, { table, inputs }]) => {
    const query = queries[position];
    const renamed = (name: string): string | undefined => {
      const [input, second] = matchSqlName(name, inputs, ({ names }) => names);
      // Where the SQL has CTEs, a bare name may be one of those.
      const mayBeCte = !name.includes('.') && query?.[0]?.word === 'WITH';
      return input && !second && !mayBeCte && queries[input.step] ? stepName(input.step) : undefined;
    };
    return query ? `${remark(table)}\n${stepName(position)} AS (${withTables(query, renamed)}\n)` : [];
  });
  const starts = own.flatMap(([position, { table }]) => (queries[position] ? [] : table));
  return [
    remark(`The mart ${mart.table}, before scale and adjustments`),
    remark(`These tables must hold the rows that the pipeline read: ${starts.join(', ')}`),
    `WITH\n${ctes.join(',\n')}\nSELECT * FROM ${stepName(mart.step)};`,
  ];
}

/** The sealed SQL as it was written, joined into one query for each mart, for the pipeline's own database. */
export async function pipelineScript({ steps, marts }: RecomputationPlan): Promise<string> {
  const library = await import('@polyglot-sql/sdk');
  const queries = steps.map((step) => queryOf(step, library));
  return [
    remark("This is the pipeline's own SQL. Read it first, and run it as a user who can only read."),
    ...marts.flatMap((mart) => ['', ...martQuery(mart, steps, queries)]),
    '',
  ].join('\n');
}
