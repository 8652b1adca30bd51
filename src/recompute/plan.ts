import { distinct, groupsOf } from '../base/collections.js';
import { asObject, asObjects, asText } from '../base/json.js';
import { listed } from '../base/wording.js';
import { tableNamesOf } from '../evidence/lineage/dataset-names.js';
import { isSourceFile } from '../evidence/lineage/dataset-traits.js';
import { emittedColumns, emittedFor } from '../evidence/lineage/emitted.js';
import { currentUpstreamOf, EARLIER, inputsFirst, type LineageNode, matchNodes } from '../evidence/lineage/graph.js';
import type { Lineage } from '../evidence/lineage/resolve.js';
import { facetText, queryOf } from '../evidence/lineage/runs.js';
import { rowCountOf } from '../evidence/lineage/scope.js';
import { lacksValues } from '../evidence/lineage/screen-sql.js';
import { dialectNamed } from '../evidence/lineage/sql/dialects.js';
import { isDoubted } from '../evidence/lineage/trace-column.js';
import type { PlannedMart, PlannedStep, RecomputationPlan, SourceExport } from '../format/generated/types.js';
import { type Gap, gap } from '../format/notices.js';
import { stepReason } from './sql/obstacle.js';

/** What the mapping takes from one mart, which it names as `typed`. */
export interface MartUse {
  typed: string;
  columns: string[];
  keys: string[];
}

export const unusedExport = ({ table }: SourceExport, message: string, remedy: string): Gap =>
  gap('SOURCE_DATA_NOT_USED', table, message, remedy);

/** The one table that each export is of. */
function placeExports(exports: SourceExport[], nodes: LineageNode[]) {
  const placed = new Map<LineageNode, SourceExport>();
  const gaps: Gap[] = [];
  const matches = groupsOf(exports, ({ table }) => {
    const [node, second] = matchNodes(table, nodes);
    return second ? undefined : node;
  });
  for (const [node, [first, ...others]] of matches) {
    if (node && others.length === 0) placed.set(node, first);
    else
      for (const one of [first, ...others]) {
        const fitting = matchNodes(one.table, nodes).map(({ table }) => table);
        const several = node
          ? 'which has another export too'
          : `which fits several tables or versions: ${listed(fitting)}`;
        const problem = fitting.length === 0 ? "which is on no filed cell's path" : several;
        const remedy = 'Name each table once, as the lineage does. `check` lists the tables to export.';
        gaps.push(unusedExport(one, `${one.name} is named as the export of ${one.table}, ${problem}.`, remedy));
      }
  }
  return { placed, gaps };
}

/** A run's own word on a column's type comes before that of dbt's catalog. */
function statedTypes(node: LineageNode, { traits }: Lineage): Record<string, string> {
  const types = new Map(Object.entries(traits.relationOf(node.dataset)?.columnTypes ?? {}));
  for (const field of asObjects(asObject(node.dataset.facets.schema).fields)) {
    const name = asText(field.name) ?? '';
    types.set(name, asText(field.type) || types.get(name) || '');
  }
  return Object.fromEntries(types);
}

/** The file that a run without SQL loaded, if the evidence says that it copied each column from there. */
function loadedFile(node: LineageNode): LineageNode | undefined {
  const [file, other] = node.inputs.values();
  if (!file || other || !node.write || queryOf(node.write.run) || !isSourceFile(file.dataset)) return undefined;
  const { output } = node.write;
  const isCopied = (name: string): boolean => {
    const { inputs, transform } = emittedFor(output, name);
    return transform === 'IDENTITY' && inputs.length === 1 && inputs[0]?.column === name;
  };
  const columns = emittedColumns(output);
  return node.copiesColumns || (columns.length > 0 && columns.every(isCopied)) ? file : undefined;
}

/** Why a table's rows cannot be had by running its SQL, if there is a reason. */
function obstacleOf(node: LineageNode, lineage: Lineage, hasRows: boolean): string | undefined {
  const { table, write, sql } = node;
  if (!write && node.isMart) return `No run is recorded as writing ${table}.`;
  if (!write) return `No export of ${table} was supplied. Name one under \`source_data\`.`;
  const query = queryOf(write.run);
  if (!query) return stepReason(table, `its run, ${write.run.job}, records no SQL`);
  if (node.keeping === 'keeps' || node.inputs.has(EARLIER))
    return stepReason(table, 'it depends on its own earlier rows');
  if (lacksValues(query) && !hasRows) return stepReason(table, 'screening took values out of its SQL');
  if (!sql.statements || sql.unread.length > 0 || write.upTo !== undefined)
    return stepReason(table, 'its SQL is not known to be all that made it');
  const doubts = [...node.gaps, ...(lineage.writers.get(node)?.gaps ?? [])].map(({ code }) => code);
  return doubts.length > 0 ? stepReason(table, `its lineage has the gap ${listed(distinct(doubts))}`) : undefined;
}

function stepOf(
  node: LineageNode,
  placed: Map<LineageNode, SourceExport>,
  constants: SourceExport[],
  lineage: Lineage,
) {
  const { table, write } = node;
  const step: PlannedStep = {
    table,
    run_id: write?.run.id ?? null,
    types: statedTypes(node, lineage),
    inputs: [],
    assumptions: [],
  };
  const own = placed.get(node);
  if (own && node.keeping === 'keeps' && lineage.traits.originOf(node.dataset))
    step.assumptions.push(`the export of ${table} was taken to be from after ${write?.run.job} changed it`);
  const recorded = write && rowCountOf(node.dataset);
  if (own) return { step: { ...step, export: own, ...(recorded !== null && { recorded_rows: recorded }) }, reads: [] };
  const file = loadedFile(node);
  const loaded = file && placed.get(file);
  if (loaded) {
    const assumptions = [`${table} was taken to hold all the rows of ${file.table}, and no others`];
    return { step: { ...step, export: loaded, assumptions }, reads: [] };
  }
  const rows = constants.find(({ run_id }) => run_id === write?.run.id);
  const obstacle = obstacleOf(node, lineage, rows !== undefined);
  if (obstacle || !write) return { step: { ...step, obstacle }, reads: [] };
  if (node.keeping === 'may keep') step.assumptions.push(`${table} was taken to keep none of its earlier rows`);
  if (isDoubted(node, lineage))
    step.assumptions.push('the runs in the lineage were taken to be those that fed the filing');
  const { grammar } = dialectNamed(facetText(write.run.facets, 'sql', 'dialect') ?? write.output.namespace);
  return {
    step: { ...step, sql: queryOf(write.run), constant_rows: rows, dialect: grammar },
    reads: [...node.inputs.values()],
  };
}

/** The steps from the exports to the marts. What lies upstream of an export or an obstacle is left out. */
export function planRecomputation(lineage: Lineage, uses: MartUse[], exports: SourceExport[]) {
  const byNode = groupsOf(uses, ({ typed }) => lineage.marts.get(typed)?.node ?? undefined);
  const martNodes = [...byNode.keys()].flatMap((node) => node ?? []);
  const constants = exports.filter(({ format }) => format === 'sql');
  const tables = exports.filter(({ format }) => format !== 'sql');
  const { placed, gaps } = placeExports(tables, [...currentUpstreamOf(martNodes)]);

  const planned = new Map<LineageNode, ReturnType<typeof stepOf>>();
  const needed = new Set(martNodes);
  for (const node of needed) {
    const one = stepOf(node, placed, constants, lineage);
    planned.set(node, one);
    for (const input of one.reads) needed.add(input);
  }
  const order = inputsFirst(martNodes).filter((node) => needed.has(node));
  const steps = order.flatMap((node): PlannedStep[] => {
    const { step, reads = [] } = planned.get(node) ?? {};
    const inputs = reads.map((input) => ({ names: tableNamesOf(input.dataset), step: order.indexOf(input) }));
    return step ? [{ ...step, inputs }] : [];
  });
  const marts = martNodes.map((node): PlannedMart => {
    const own: MartUse[] = byNode.get(node) ?? [];
    const isInDoubt = own.some(({ typed }) => lineage.marts.get(typed)?.gaps.length);
    return {
      table: node.table,
      step: order.indexOf(node),
      columns: distinct(own.flatMap(({ columns }) => columns)),
      keys: distinct(own.flatMap(({ keys }) => keys)),
      assumptions: isInDoubt ? [`the filing was taken to be written from this version of ${node.table}`] : [],
    };
  });
  const plan: RecomputationPlan = { engine: null, steps, marts };
  return { plan, gaps };
}
