import { distinct } from '../../base/collections.js';
import { matchName, mayBeSameTable } from '../../base/names.js';
import { listed } from '../../base/wording.js';
import { type Gap, gap } from '../../format/notices.js';
import { datasetKey } from '../trace-path.js';
import { tableNamesOf } from './dataset-names.js';
import { disagreement, eitherAccount } from './disagreement.js';
import { withEarlierRows } from './earlier-rows.js';
import { emittedHop, emittedRows, unexplained, unknownInputs, withFacetGaps } from './emitted-hop.js';
import {
  BARE_HOP,
  copiedInput,
  EARLIER,
  type Hop,
  type HopInput,
  inputsRead,
  type LineageNode,
  ROWS,
} from './graph.js';
import type { NodeColumns } from './node-columns.js';
import { integrationOf, type RunDataset } from './runs.js';
import type { SqlColumn, SqlRelation } from './sql/statement.js';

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

function copiedHop(node: LineageNode, column: string, columns: NodeColumns): Hop | undefined {
  const from = copiedInput(node);
  if (!from) return undefined;
  const inputs: HopInput[] = [{ node: from, column: columns.spelled(from, column), role: 'value' }];
  return { ...BARE_HOP, basis: 'declared', transform: 'copied from the column of the same name', inputs };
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
  return found.length > 0 ? { ...BARE_HOP, basis: 'declared', transform, inputs } : copiedHop(node, column, columns);
}

function tableLevelHop(node: LineageNode, column: string | null, reason: string | null): Hop {
  const inputs = [...node.inputs.values()].map((input): HopInput => ({ node: input, column: null, role: 'unknown' }));
  const hop: Hop = { ...BARE_HOP, basis: 'table_level', inputs };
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
