import { matchSqlName, mayBeSameTable } from '../../base/names.js';
import { sameDataset, statedNamesOf, tableNamesOf } from './dataset-names.js';
import type { History, Write } from './history.js';
import { facetText, integrationOf, lifecycleOf, queryOf, type Run, type RunDataset } from './runs.js';
import type { ParsedSql, SqlParser, SqlRelation, SqlStatement } from './sql/statement.js';
import { MOVES_ROWS, namesNotRead, namesPerhapsWritten } from './sql-words.js';

/** The statements that write one output, or why the run's SQL cannot be used for it. */
export type OutputSql =
  | {
      statements: SqlStatement[];
      positions: number[];
      /** The run's inputs that no statement reads. */
      unread: RunDataset[];
    }
  | { statements?: undefined; reason: string | null };

const MAINTENANCE =
  /^\s*(analy[sz]e|vacuum|optimize|msck|grant|revoke|comment\s+on|alter\s+table|create\s+((unique\s+)?index|table\s+if\s+not))\b/i;

const sqlName = ({ parts }: SqlRelation): string => parts.join('.');

function datasetsNamed(relation: SqlRelation, datasets: readonly RunDataset[]): RunDataset[] {
  return matchSqlName(sqlName(relation), datasets, tableNamesOf);
}

function parsedSqlOf(run: Run, parse: SqlParser, output = run.outputs[0]): ParsedSql | undefined {
  const query = queryOf(run);
  return query ? parse(query, facetText(run.facets, 'sql', 'dialect') ?? output?.namespace) : undefined;
}

/** The statements that write the output itself, else those that write it under dbt's temporary name. */
function statementsFor(output: RunDataset, statements: SqlStatement[]): SqlStatement[] {
  const isOutput = (parts: string[]): boolean => datasetsNamed({ parts }, [output]).length > 0;
  const lasting = statements.filter(({ target, temporary }) => target && !temporary && isOutput(target.parts));
  if (lasting.length > 0) return lasting;
  return statements.filter(
    ({ target }) => target && isOutput(target.parts.map((part) => part.replace(/__dbt_tmp\d*$/i, ''))),
  );
}

/** A table that the script writes and then reads, and that its run does not list. */
function unlistedStage(run: Run, all: SqlStatement[], targeted: SqlStatement[]): SqlRelation | undefined {
  const reads = targeted.flatMap((statement) => statement.reads).map(sqlName);
  return all
    .flatMap((statement) => (targeted.includes(statement) || statement.temporary ? [] : (statement.target ?? [])))
    .filter((target) => datasetsNamed(target, run.outputs).length === 0)
    .find((target) => reads.some((read) => mayBeSameTable(read, sqlName(target))));
}

/** dbt lists the models that a model is declared to follow, and an ephemeral model's own inputs, read or not. */
function unreadInputs(run: Run, all: readonly SqlStatement[]): RunDataset[] {
  if (integrationOf(run) === 'DBT') return [];
  const named = all.flatMap(({ reads, target }) => (target ? [...reads, target] : reads));
  const read = new Set(named.flatMap((relation) => datasetsNamed(relation, run.inputs)));
  const isOwn = (input: RunDataset): boolean => run.outputs.some((output) => sameDataset(input, output));
  return run.inputs.filter((input) => !read.has(input) && !isOwn(input) && !isInlined(input, run));
}

/** A bare name that fits two outputs is the other one's, if the script names this one in full and never the other. */
function isTakenByAnother(target: SqlRelation | null, { run, output }: Write, all: readonly SqlStatement[]): boolean {
  const fitting = target ? datasetsNamed(target, run.outputs) : [];
  if (fitting.length !== 2) return false;
  const named = all.map((statement) => (statement.target ? datasetsNamed(statement.target, run.outputs) : []));
  const isNamedAlone = (own: RunDataset): boolean => named.some((found) => found.length === 1 && found[0] === own);
  const open = named.filter((found) => found.length > 1);
  return open.length === 1 && isNamedAlone(output) && fitting.some((own) => !isNamedAlone(own));
}

/** Why the statements' targets may not all be this output, if there is a reason. */
function unclearTarget({ run, output }: Write, targeted: readonly SqlStatement[]): string | undefined {
  const targets = targeted.flatMap(({ target }) => target ?? []);
  const shared = targets.find((target) => datasetsNamed(target, run.outputs).some((own) => !sameDataset(own, output)));
  if (shared) return `${sqlName(shared)} could be several of its outputs. Qualify the name.`;
  const spellings = new Set(targets.map((target) => sqlName(target).toLowerCase()));
  return spellings.size > 1
    ? `Its SQL writes ${[...spellings].join(' and ')}, which may be one table. Use one name.`
    : undefined;
}

/** The names of the lasting tables that a run's SQL writes or empties, or may if it does not parse. */
export function namesWrittenBy(run: Run, parse: SqlParser, near: RunDataset): string[] {
  const parsed = parsedSqlOf(run, parse, run.outputs[0] ?? near);
  const query = queryOf(run) ?? '';
  const isInput = (name: string): boolean => datasetsNamed({ parts: [name] }, run.inputs).length > 0;
  const suspects = (text: string): string[] => [
    ...namesPerhapsWritten(text),
    ...namesNotRead(text).filter((name) => !isInput(name)),
  ];
  if (parsed?.status !== 'parsed') return suspects(query);
  const targets = parsed.statements.flatMap(({ target, temporary }) => (target && !temporary ? target : []));
  const moves = query.split(';').filter((statement) => MOVES_ROWS.test(statement));
  return [...[...targets, ...(parsed.emptied ?? [])].map(sqlName), ...moves.flatMap(suspects)];
}

/** Whether a run's SQL is understood and puts no rows into a table, though it may drop it or rename it away. */
export function fillsNothingIn(run: Run, parse: SqlParser, table: RunDataset): boolean {
  const parsed = parsedSqlOf(run, parse, run.outputs[0] ?? table);
  if (parsed?.status !== 'parsed') return false;
  return !parsed.statements.some(({ target }) => target && datasetsNamed(target, [table]).length > 0);
}

export function sqlOf({ run, output, upTo }: Write, parse: SqlParser): OutputSql {
  const parsed = parsedSqlOf(run, parse, output);
  if (parsed?.status !== 'parsed') return { reason: parsed?.reason ?? null };
  const all = parsed.statements;
  const targeted = statementsFor(output, all.slice(0, upTo)).filter(
    ({ target }) => !isTakenByAnother(target, { run, output }, all),
  );
  if (targeted.length === 0) {
    // A model's query sees through the temporary tables that were filled before it.
    const lasting = all.filter(({ temporary }) => !temporary);
    const isModel = lasting.length === 1 && !lasting[0]?.target && run.outputs.length === 1;
    // Spark reports the first SQL that it finds in its plan, which may be only a part of the job.
    if (isModel && integrationOf(run) === 'SPARK') return { reason: 'Its SQL may be only a part of the Spark job.' };
    return isModel
      ? { statements: lasting, positions: [...all.keys()], unread: unreadInputs(run, all) }
      : { reason: 'No statement of its SQL is known to write this table.' };
  }
  const unclear = unclearTarget({ run, output }, targeted);
  if (unclear) return { reason: unclear };
  // Pinning such a table by time would credit it to an older run.
  const stage = unlistedStage(run, all, targeted);
  if (stage) return { reason: `Its SQL also writes ${sqlName(stage)}, which the run does not list as an output.` };
  const replaced = targeted.findLastIndex(({ writes }) => writes === 'replace' || writes === 'view');
  const statements = targeted.slice(Math.max(replaced, 0));
  const positions = statements.flatMap((statement) => [statement.since ?? [], all.indexOf(statement)].flat());
  return { statements, positions, unread: unreadInputs(run, all) };
}

/** Whether a run only truncates, drops or creates its output. */
export function leavesEmpty({ run, output, upTo }: Write, parse: SqlParser): boolean {
  if (upTo !== undefined || output.unlisted) return false;
  const parsed = parsedSqlOf(run, parse, output);
  if (parsed?.status === 'parsed')
    return parsed.emptied?.some((table) => datasetsNamed(table, [output]).length > 0) ?? false;
  return (
    run.inputs.length === 0 &&
    !/\bpartition\b/i.test(queryOf(run) ?? '') &&
    integrationOf(run) === 'SPARK' &&
    ['TRUNCATE', 'DROP'].includes(lifecycleOf(output) ?? '')
  );
}

/** The dataset that a run's SQL reads, declared or not. Undefined if the name fits several of the run's datasets. */
export function datasetOf(relation: SqlRelation, { run, output }: Write, history: History): RunDataset | undefined {
  const [input, another] = datasetsNamed(relation, run.inputs);
  if (input) return another ? undefined : input;
  const [own, second] = datasetsNamed(relation, run.outputs);
  // A bare `orders` need not be the `mart.orders` that is being written.
  if (own && !second && relation.parts.length > 1) return own;
  // `schema.table` lies in the database of the table that is being written.
  const { namespace, table } = statedNamesOf(output).at(-1) ?? output;
  const home = table.split('.');
  const parts = relation.parts.length === 2 && home.length === 3 ? [home[0], ...relation.parts] : relation.parts;
  const name = history.spellingOf({ namespace, table: parts.join('.') }, run.startedAt);
  return history.names.named({ ...name, facets: { datasetType: { datasetType: 'TABLE' } } });
}

/** Whether a run only indexes, analyses, grants or the like. It may list the table as an output, and changes no row. */
export function onlyMaintains(run: Run, parse: SqlParser): boolean {
  // Most runs are other pipelines', and parsing all their SQL would be slow.
  const query = queryOf(run) ?? '';
  if (!MAINTENANCE.test(query) || MOVES_ROWS.test(query)) return false;
  const parsed = parsedSqlOf(run, parse);
  return parsed?.status === 'parsed' && parsed.statements.length === 0 && !parsed.emptied?.length;
}

/** dbt lists an ephemeral model as an input, though it is only a CTE in the SQL. */
export function isInlined(input: RunDataset, run: Run): boolean {
  const name = (input.table.split('.').at(-1) ?? '').toLowerCase();
  const query = queryOf(run)?.toLowerCase() ?? '';
  const inlined: string[] = query.match(/__dbt__cte__\w+/g) ?? [];
  return inlined.includes(`__dbt__cte__${name}`);
}
