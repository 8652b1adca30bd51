import { distinct, groupsOf } from '../../base/collections.js';
import type { JoinedNames } from './joined-names.js';
import { onlyMaintains } from './run-sql.js';
import { facetText, integrationOf, lifecycleOf, queryOf, type Run, type RunDataset, scriptOf } from './runs.js';
import type { SqlParser } from './sql/statement.js';

const CHANGES_ROWS = /\b(insert|update|merge|delete)\b/i;

/** With structured logs, dbt reports a model's datasets on one run and each of its statements on a child run. */
function withChildSql(run: Run, children: readonly Run[]): Run {
  const [first] = children;
  if (!first || integrationOf(run) !== 'DBT' || queryOf(run) || run.outputs.length !== 1) return run;
  if (children.some(({ state, outputs }) => state !== 'COMPLETED' || outputs.length > 0)) return run;
  const query = scriptOf(children.flatMap((child) => queryOf(child) ?? []));
  const sql = { query, dialect: facetText(first.facets, 'sql', 'dialect') ?? null };
  const events = [...run.events, ...children.flatMap((child) => child.events)];
  return { ...run, facets: { ...run.facets, sql }, events };
}

function writesNoRows(run: Run, parseSql: SqlParser): boolean {
  const onlyAlters = run.inputs.length === 0 && run.outputs.every((output) => lifecycleOf(output) === 'ALTER');
  return (integrationOf(run) === 'SPARK' && onlyAlters && !queryOf(run)) || onlyMaintains(run, parseSql);
}

/** The tables that the SQL of a run without outputs writes, as far as they are known. A nested run's may be its parent's. */
function unlistedOutputs(run: Run, names: JoinedNames, parseSql: SqlParser): RunDataset[] {
  const query = queryOf(run) ?? '';
  if (integrationOf(run) === 'DBT' || run.parents.length > 0 || !CHANGES_ROWS.test(query)) return [];
  const parsed = parseSql(query, facetText(run.facets, 'sql', 'dialect') ?? run.inputs[0]?.namespace);
  if (parsed.status !== 'parsed') return [];
  const targets = parsed.statements.flatMap(({ target, temporary }) => (target && !temporary ? target : []));
  const tables = distinct(targets.flatMap(({ parts }) => names.tableSpelled(parts) ?? []));
  return tables.map((table) => ({ ...table, facets: {}, unlisted: true }));
}

/** The runs as the history needs them: with their SQL, their datasets' other names, and no claim to write in vain. */
export function prepareRuns(runs: readonly Run[], names: JoinedNames, parseSql: SqlParser): Run[] {
  const statements = groupsOf(runs.filter(queryOf), ({ parents }) => parents[0]);
  return runs.map((folded) => {
    const during = ({ startedAt }: Run): boolean =>
      startedAt >= folded.startedAt && startedAt <= (folded.endedAt ?? '');
    const run = withChildSql(folded, statements.get(folded.id)?.filter(during) ?? []);
    const claimed = run.outputs.length > 0 ? run.outputs : unlistedOutputs(run, names, parseSql);
    const outputs = writesNoRows(run, parseSql) ? [] : claimed;
    return {
      ...run,
      inputs: run.inputs.map((input) => names.named(input)),
      outputs: outputs.map((output) => names.named(output)),
    };
  });
}
