import { listed } from '../../base/wording.js';
import { gap } from '../../format/notices.js';
import { datasetKey } from '../trace-path.js';
import { hasName, namesOf, sameOrNear } from './dataset-names.js';
import {
  type EmittedInput,
  emittedColumns,
  emittedFor,
  emittedInputs,
  emittedName,
  emittedRowInputs,
} from './emitted.js';
import { BARE_HOP, type Hop, type HopInput, inputsRead, type LineageNode, ROWS } from './graph.js';
import type { NodeColumns } from './node-columns.js';
import { isByDbt, type Run, type RunDataset } from './runs.js';

function inputNamed(node: LineageNode, name: EmittedInput): LineageNode | undefined {
  return node.inputs.get(datasetKey(name)) ?? [node, ...inputsRead(node)].find(({ dataset }) => hasName(dataset, name));
}

export function emittedHop(node: LineageNode, column: string, columns: NodeColumns): Hop | undefined {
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
  const hop: Hop = { ...BARE_HOP, basis: 'emitted', transform: own.transform, inputs };
  if (discarded.size === 0) return hop;
  const message = `The column facet also names ${listed([...discarded])}, which is no known dataset and may be a CTE. What it stands for is not traced.`;
  const remedy = "Emit the run's SQL, or declare the hop in the mapping.";
  return { ...hop, gaps: [gap('EMITTED_INPUT_DISCARDED', `${node.table}.${column}`, message, remedy)] };
}

/** Without SQL, a column facet says which rows a table has only as far as it names filters and joins. */
export function emittedRows(node: LineageNode, columns: NodeColumns): Hop | undefined {
  const named = emittedColumns(node.dataset).flatMap((name) => emittedHop(node, name, columns) ?? []);
  if (named.length === 0 || named.some((hop) => hop.gaps.length > 0)) return undefined;
  const selecting = named.flatMap((hop) => hop.inputs).filter(({ role }) => ['filter', 'join', 'group'].includes(role));
  // Of several inputs, one may only be looked up.
  const role = inputsRead(node).length === 1 ? 'value' : 'unknown';
  const rows = inputsRead(node).map((input): HopInput => ({ node: input, column: ROWS, role }));
  return { ...BARE_HOP, basis: 'emitted', inputs: [...rows, ...selecting] };
}

/** The inputs of which the column facets of these outputs say nothing. */
export function unexplained(inputs: readonly RunDataset[], outputs: readonly RunDataset[]): RunDataset[] {
  const named = outputs.flatMap(emittedInputs);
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
export function withFacetGaps(node: LineageNode, emitted: Hop | undefined): Hop | undefined {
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

export function unknownInputs(node: LineageNode, datasets: readonly RunDataset[]): HopInput[] {
  const inputs = datasets.flatMap((input) => node.inputs.get(datasetKey(input)) ?? []);
  return inputs.map((input) => ({ node: input, column: null, role: 'unknown', possible: true }));
}
