import { distinct } from '../../base/collections.js';
import { matchName, mayBeSameTable } from '../../base/names.js';
import { listed } from '../../base/wording.js';
import { type Gap, gap } from '../../format/notices.js';
import { datasetKey } from '../trace-path.js';
import { hasName, namesOf, sameOrNear, tableNamesOf } from './dataset-names.js';
import { disagreement, eitherAccount } from './disagreement.js';
import { withEarlierRows } from './earlier-rows.js';
import { type EmittedInput, emittedColumns, emittedFor, emittedName, emittedRowInputs } from './emitted.js';
import { EARLIER, type Hop, type HopInput, type LineageNode, ROWS } from './graph.js';
import type { NodeColumns } from './node-columns.js';
import { integrationOf, isByDbt, type Run, type RunDataset } from './runs.js';
import type { SqlColumn, SqlRelation } from './sql/statement.js';

const NOTHING = { transform: null, filters: null, gaps: [], findings: [] };

const inputsRead = (node: LineageNode): LineageNode[] =>
  [...node.inputs].flatMap(([key, input]) => (key === EARLIER ? [] : input));

/** The hop that these results of the run's statements make together. */
export function hopFromSql(
  node: LineageNode,
  all: readonly SqlColumn[],
  columns: NodeColumns,
): Hop | { reason: string } {
  for (const result of all) if (result.status === 'unresolved') return { reason: result.reason };
  const results = all.filter((result) => result.status === 'resolved');
  const inputs: HopInput[] = [];
  for (const { relation, column, role, possible, pick } of results.flatMap((result) => result.inputs)) {
    const from = columns.nodeOf(node, relation);
    if (!from) return { reason: `${relation.parts.join('.')} could be several of its inputs. Qualify the name.` };
    const name = column === null ? ROWS : columns.spelled(from, column);
    inputs.push({ node: from, column: name, role, ...(possible && { possible }), ...(pick && { pick }) });
  }
  const transform = distinct(results.map((result) => result.expression)).join('\n') || null;
  const filters = results.flatMap((result) => result.filters);
  return { basis: 'parsed', transform, inputs, filters, gaps: [], findings: [] };
}

function parsedHop(node: LineageNode, column: string, columns: NodeColumns): Hop | { reason: string | null } {
  if (!node.sql.statements) return { reason: node.sql.reason };
  const all = columns.outputsOf(node).map((output) => (column === ROWS ? output.rows() : output.column(column)));
  const passesOn =
    node.inputs.has(EARLIER) && node.keeping === 'keeps' && node.sql.statements.every(({ target }) => target);
  const isAbsent = all.every(({ status }) => status === 'absent');
  return isAbsent && !passesOn ? { reason: 'Its SQL writes no column of that name.' } : hopFromSql(node, all, columns);
}

function inputNamed(node: LineageNode, name: EmittedInput): LineageNode | undefined {
  return node.inputs.get(datasetKey(name)) ?? [node, ...inputsRead(node)].find(({ dataset }) => hasName(dataset, name));
}

function emittedHop(node: LineageNode, column: string, columns: NodeColumns): Hop | undefined {
  const name = emittedName(node.dataset, column);
  const own = name === undefined ? undefined : emittedFor(node.dataset, name);
  if (!node.write || !own?.inputs.some((input) => inputNamed(node, input))) return undefined;
  const discarded = new Set<string>();
  const inputs = [...own.inputs, ...emittedRowInputs(node.dataset)].flatMap((input) => {
    const from = inputNamed(node, input);
    if (from && input.column) return { node: from, column: columns.spelled(from, input.column), role: input.role };
    discarded.add(input.table || 'an unnamed dataset');
    return [];
  });
  const hop: Hop = { ...NOTHING, basis: 'emitted', transform: own.transform, inputs };
  if (discarded.size === 0) return hop;
  const message = `The column facet also names ${listed([...discarded])}, which is no known dataset and may be a CTE. What it stands for is not traced.`;
  const remedy = "Emit the run's SQL, or declare the hop in the mapping.";
  return { ...hop, gaps: [gap('EMITTED_INPUT_DISCARDED', `${node.table}.${column}`, message, remedy)] };
}

function copiedHop(node: LineageNode, column: string, columns: NodeColumns): Hop | undefined {
  const [from, second] = distinct(inputsRead(node));
  if (!node.copiesColumns || !from || second) return undefined;
  const inputs: HopInput[] = [{ node: from, column: columns.spelled(from, column), role: 'value' }];
  return { ...NOTHING, basis: 'declared', transform: 'copied from the column of the same name', inputs };
}

function declaredHop(node: LineageNode, column: string, columns: NodeColumns): Hop | undefined {
  const found = matchName(column, node.declared, ({ hop }) => hop.column ?? []);
  const inputs = found.flatMap(({ hop, inputs: datasets }) =>
    (hop.inputs ?? []).map((input, at): HopInput => {
      const from = (datasets[at] && node.inputs.get(datasetKey(datasets[at]))) ?? node;
      return { node: from, column: columns.spelled(from, input.column), role: input.role ?? 'value' };
    }),
  );
  const transform = found.flatMap(({ hop }) => hop.transform ?? []).join('\n') || null;
  return found.length > 0 ? { ...NOTHING, basis: 'declared', transform, inputs } : copiedHop(node, column, columns);
}

/** Without SQL, a column facet says which rows a table has only as far as it names filters and joins. */
function emittedRows(node: LineageNode, columns: NodeColumns): Hop | undefined {
  const named = emittedColumns(node.dataset).flatMap((name) => emittedHop(node, name, columns) ?? []);
  if (named.length === 0 || named.some((hop) => hop.gaps.length > 0)) return undefined;
  const selecting = named.flatMap((hop) => hop.inputs).filter(({ role }) => ['filter', 'join', 'group'].includes(role));
  // Of several inputs, one may only be looked up.
  const role = inputsRead(node).length === 1 ? 'value' : 'unknown';
  const rows = inputsRead(node).map((input): HopInput => ({ node: input, column: ROWS, role }));
  return { ...NOTHING, basis: 'emitted', inputs: [...rows, ...selecting] };
}

function tableLevelHop(node: LineageNode, column: string | null, reason: string | null): Hop {
  const inputs = [...node.inputs.values()].map((input): HopInput => ({ node: input, column: null, role: 'unknown' }));
  const hop: Hop = { ...NOTHING, basis: 'table_level', inputs };
  // Upstream of an unknown column all is unknown, and the hop where that began has said so.
  if (column === null && inputs.length > 0) return hop;
  const subject = column === null ? node.table : `${node.table}.${column}`;
  const what = node.write ? `The run of ${node.write.run.job}` : 'The mapping';
  const message = `${what} does not show which ${inputs.length > 0 ? 'columns feed' : 'datasets feed'} ${subject}. ${reason ?? 'It has no SQL and no column lineage for it.'}`;
  const mayBeCopy = node.write && !reason && inputs.length === 1;
  const ifCopied = mayBeCopy
    ? ' If the job only copies its input, one hop with `same_columns: true` covers the table.'
    : '';
  const remedy = `Emit a columnLineage or sql facet from that job, or declare the hop under \`hops\` in the mapping.${ifCopied}`;
  return { ...hop, gaps: [gap('COLUMNS_UNKNOWN', subject, message, remedy)] };
}

/** In Spark a bare or unlisted name may be a view of other code's making, which only the facet sees through. */
function mayReadTemporaryView({ write, sql }: LineageNode): boolean {
  if (!write || integrationOf(write.run) !== 'SPARK') return false;
  const reads = sql.statements?.flatMap((statement) => statement.reads) ?? [];
  const inputs = write.run.inputs.flatMap(tableNamesOf);
  const isListed = ({ parts }: SqlRelation) => inputs.some((name) => mayBeSameTable(name, parts.join('.')));
  return reads.some((read) => read.parts.length === 1 || !isListed(read));
}

/** The inputs of which the column facets of these outputs say nothing. */
function unexplained(inputs: readonly RunDataset[], outputs: readonly RunDataset[]): RunDataset[] {
  const named = outputs.flatMap((output) => [
    ...emittedColumns(output).flatMap((name) => emittedFor(output, name).inputs),
    ...emittedRowInputs(output),
  ]);
  const keys = new Set([...named, ...outputs].map(datasetKey));
  const isNamed = (input: RunDataset): boolean =>
    namesOf(input).some((own) => named.some((name) => sameOrNear(own, name) && isOnly(input, name)));
  // A facet's shorter name stands for an input only if it fits no other.
  const isOnly = (input: RunDataset, name: EmittedInput): boolean =>
    hasName(input, name) || !inputs.some((other) => other !== input && sameOrNear(other, name));
  return inputs.filter((input) => !keys.has(datasetKey(input)) && !isNamed(input));
}

const leftOut = new WeakMap<Run, RunDataset[]>();

/** Where the facet is all there is, it must say what each input is for. dbt also lists inputs that are not read. */
function withFacetGaps(node: LineageNode, emitted: Hop | undefined): Hop | undefined {
  const run = node.write?.run;
  if (!emitted || !run || isByDbt(run)) return emitted;
  const left = leftOut.get(run) ?? unexplained(run.inputs, run.outputs);
  leftOut.set(run, left);
  if (left.length === 0 || emitted.gaps.length > 0) return emitted;
  const message = `The run that wrote ${node.table} lists ${listed(left.map(({ table }) => table))} as read, and its column facet does not say what for.`;
  const remedy = 'Name every input in the columnLineage facet, or declare the hop under `hops` in the mapping.';
  const inputs = [...emitted.inputs, ...unknownInputs(node, left)];
  return { ...emitted, inputs, gaps: [gap('INPUT_UNEXPLAINED', node.table, message, remedy)] };
}

function unknownInputs(node: LineageNode, datasets: readonly RunDataset[]): HopInput[] {
  const inputs = datasets.flatMap((input) => node.inputs.get(datasetKey(input)) ?? []);
  return inputs.map((input) => ({ node: input, column: null, role: 'unknown', possible: true }));
}

function unreadGap({ table }: LineageNode, unread: readonly RunDataset[]): Gap {
  const message = `The run that wrote ${table} lists ${listed(unread.map((input) => input.table))} as read, and its SQL does not read that. A function or other code may take values from there.`;
  const remedy = 'Emit a columnLineage facet from that job, or declare the hop under `hops` in the mapping.';
  return gap('INPUT_UNEXPLAINED', table, message, remedy);
}

/** The SQL is not the whole job, so the facet or the mapping must say what it leaves out. */
function beyondSql(
  node: LineageNode,
  column: string,
  parsed: Hop,
  emitted: Hop | undefined,
  columns: NodeColumns,
): Hop {
  const unread = node.sql.statements ? node.sql.unread : [];
  if (emitted?.gaps.length === 0 && unexplained(unread, [node.dataset]).length === 0) return emitted;
  return (
    declaredHop(node, column, columns) ?? {
      ...parsed,
      inputs: [...parsed.inputs, ...unknownInputs(node, unread)],
      gaps: [unreadGap(node, unread)],
    }
  );
}

/** Parsed wins where the SQL resolves fully, then emitted, then declared. */
export function hopOf(node: LineageNode, column: string | null, columns: NodeColumns): Hop {
  if (column === null) return tableLevelHop(node, null, null);
  const parsed = parsedHop(node, column, columns);
  const emitted = column === ROWS ? emittedRows(node, columns) : emittedHop(node, column, columns);
  if (emitted?.gaps.length === 0 && mayReadTemporaryView(node)) return withEarlierRows(node, column, emitted, columns);
  if ('basis' in parsed) {
    if (node.sql.statements && node.sql.unread.length > 0)
      return withEarlierRows(node, column, beyondSql(node, column, parsed, emitted, columns), columns);
    const findings = emitted && column !== ROWS ? disagreement(node, column, parsed, emitted) : [];
    const inputs = emitted && findings.length > 0 ? eitherAccount(parsed, emitted) : parsed.inputs;
    return withEarlierRows(node, column, { ...parsed, inputs, findings }, columns);
  }
  // A facet without roles comes from parsing the same SQL, and dbt's parser credits an unsettled column to the first table.
  const guessed =
    node.sql.statements && inputsRead(node).length > 1 && emitted?.inputs.some(({ role }) => role === 'unknown');
  const usable = guessed ? undefined : withFacetGaps(node, emitted);
  const hop = usable?.gaps.length === 0 ? usable : (declaredHop(node, column, columns) ?? usable);
  return hop ? withEarlierRows(node, column, hop, columns) : tableLevelHop(node, column, parsed.reason);
}
