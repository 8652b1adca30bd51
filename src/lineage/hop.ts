import type { LineageFilter, LineageStep, Role } from '../model/generated/types.js';
import { matchName } from '../model/names.js';
import { type Finding, finding, gap, type Remarks } from '../model/notices.js';
import type { SqlColumn } from '../model/sql.js';
import { datasetKey } from '../model/trace-path.js';
import { listed } from '../model/wording.js';
import { type EmittedInput, emittedColumns, emittedFor, emittedRowInputs } from './emitted.js';
import type { LineageNode } from './graph.js';
import { namesOf } from './history.js';
import type { NodeColumns } from './node-columns.js';

/** The rows of a table as such, as `count(*)` reads them. */
export const ROWS = '*';

export interface HopInput {
  node: LineageNode;
  /** Null where the columns are unknown. */
  column: string | null;
  role: Role;
}

/** How one column of one pinned table was made. A hop with gaps leaves the trace partial. */
export interface Hop extends Remarks {
  basis: LineageStep['basis'];
  transform: string | null;
  inputs: HopInput[];
  filters: LineageFilter[] | null;
}

const NOTHING = { transform: null, filters: null, gaps: [], findings: [] };
const nameOf = ({ node, column }: HopInput): string => `${node.table}.${column}`;

function parsedHop(node: LineageNode, column: string, columns: NodeColumns): Hop | { reason: string | null } {
  if (!node.sql.statements) return { reason: node.sql.reason };
  const all: SqlColumn[] = columns
    .outputsOf(node)
    .map((output) => (column === ROWS ? output.rows() : output.column(column)));
  for (const result of all) if (result.status === 'unresolved') return { reason: result.reason };
  const results = all.filter((result) => result.status === 'resolved');
  if (results.length === 0) return { reason: 'Its SQL writes no column of that name.' };
  const inputs: HopInput[] = [];
  for (const input of results.flatMap((result) => result.inputs)) {
    const from = columns.nodeOf(node, input.relation);
    if (!from) return { reason: `${input.relation.parts.join('.')} could be several of its inputs. Qualify the name.` };
    inputs.push({
      node: from,
      column: input.column === null ? ROWS : columns.spelled(from, input.column),
      role: input.role,
    });
  }
  const transform = [...new Set(results.map((result) => result.expression))].join('\n') || null;
  return { ...NOTHING, basis: 'parsed', transform, inputs, filters: results.flatMap((result) => result.filters) };
}

function inputNamed(node: LineageNode, name: EmittedInput): LineageNode | undefined {
  const key = datasetKey(name);
  const hasName = (other: LineageNode): boolean => namesOf(other.dataset).some((own) => datasetKey(own) === key);
  return node.inputs.get(key) ?? [node, ...node.inputs.values()].find(hasName);
}

function emittedHop(node: LineageNode, column: string, columns: NodeColumns): Hop | undefined {
  const [name, second] = matchName(column, emittedColumns(node.dataset), String);
  const own = name === undefined || second ? undefined : emittedFor(node.dataset, name);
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

function declaredHop(node: LineageNode, column: string, columns: NodeColumns): Hop | undefined {
  const found = matchName(column, node.declared, ({ hop }) => hop.column);
  const inputs = found.flatMap(({ hop, inputs: datasets }) =>
    hop.inputs.map((input, at): HopInput => {
      const from = (datasets[at] && node.inputs.get(datasetKey(datasets[at]))) ?? node;
      return { node: from, column: columns.spelled(from, input.column), role: input.role ?? 'value' };
    }),
  );
  const transform = found.flatMap(({ hop }) => hop.transform ?? []).join('\n') || null;
  return found.length > 0 ? { ...NOTHING, basis: 'declared', transform, inputs } : undefined;
}

/** Without SQL, a column facet says which rows a table has only as far as it names filters and joins. */
function emittedRows(node: LineageNode, columns: NodeColumns): Hop | undefined {
  const named = emittedColumns(node.dataset).flatMap((name) => emittedHop(node, name, columns) ?? []);
  if (named.length === 0 || named.some((hop) => hop.gaps.length > 0)) return undefined;
  const selecting = named.flatMap((hop) => hop.inputs).filter(({ role }) => ['filter', 'join', 'group'].includes(role));
  const rows = [...node.inputs.values()].map((input): HopInput => ({ node: input, column: ROWS, role: 'value' }));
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
  const remedy = 'Emit a columnLineage or sql facet from that job, or declare the hop under `hops` in the mapping.';
  return { ...hop, gaps: [gap('COLUMNS_UNKNOWN', subject, message, remedy)] };
}

/** A missing edge proves nothing, and dbt does not tell a CASE test from a value. So only contradictions count. */
function disagreement(node: LineageNode, column: string, parsed: Hop, emitted: Hop): Finding[] {
  const names = (hop: Hop, ...roles: Role[]): string[] =>
    [
      ...new Set(
        hop.inputs
          .filter(({ role, column: name }) => name !== ROWS && (roles.length === 0 || roles.includes(role)))
          .map(nameOf),
      ),
    ].sort();
  const [values, anyRole, claimed] = [names(parsed, 'value'), names(parsed), names(emitted, 'value', 'unknown')];
  const statesRoles = emitted.gaps.length === 0 && names(emitted, 'unknown').length === 0;
  const differs =
    claimed.some((name) => !anyRole.includes(name)) || (statesRoles && values.some((name) => !claimed.includes(name)));
  if (!differs) return [];
  const message = `The SQL takes the value from ${listed(values) || 'no column'}; the emitted column lineage says ${listed(claimed) || 'no column'}. The trace follows the SQL.`;
  return [
    finding(
      'LINEAGE_DISAGREES',
      `${node.table}.${column}`,
      message,
      'Check the SQL, and correct the emitter or qualify the columns.',
    ),
  ];
}

function withoutOwnRows(node: LineageNode, column: string | null, hop: Hop): Hop {
  const own = hop.inputs.filter((input) => input.node === node);
  const inputs = hop.inputs.filter((input) => input.node !== node);
  if (!own.some(({ role }) => role === 'value' || role === 'unknown')) return { ...hop, inputs };
  const message = `The run takes part of this column from the table's own earlier rows, which earlier runs wrote. Those runs are not traced.`;
  const remedy = 'Rebuild the table in full before filing, or write the result to a table of its own.';
  return {
    ...hop,
    inputs,
    gaps: [...hop.gaps, gap('EARLIER_ROWS_NOT_TRACED', `${node.table}.${column}`, message, remedy)],
  };
}

/** Parsed wins where the SQL resolves fully, then emitted, then declared. */
export function hopOf(node: LineageNode, column: string | null, columns: NodeColumns): Hop {
  if (column === null) return tableLevelHop(node, null, null);
  const parsed = parsedHop(node, column, columns);
  const emitted = column === ROWS ? emittedRows(node, columns) : emittedHop(node, column, columns);
  if ('basis' in parsed) {
    const findings = emitted && column !== ROWS ? disagreement(node, column, parsed, emitted) : [];
    return withoutOwnRows(node, column, { ...parsed, findings });
  }
  const declared = declaredHop(node, column, columns);
  const hop = emitted?.gaps.length === 0 ? emitted : (declared ?? emitted);
  return hop ? withoutOwnRows(node, column, hop) : tableLevelHop(node, column, parsed.reason);
}
