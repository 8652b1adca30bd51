import { distinct, groupsOf } from '../../base/collections.js';
import { joined } from '../../base/wording.js';
import type { LineageStep } from '../../format/generated/types.js';
import { basisText, columnText, filtersOf, materializationText, usageText } from '../../format/lineage-wording.js';
import { shortened } from '../display.js';
import type { Chain } from '../sections/section.js';
import { lineageGraph, versionOf } from './lineage-graph.js';

const MOST_SQL = 20_000;
const MOST_EXPRESSION = 2000;

function inputsText({ inputs }: LineageStep, withTable: boolean): string[] {
  return [...groupsOf(inputs, ({ table }) => table)].map(([table, own]) => {
    const columns = [...groupsOf(own, ({ column }) => columnText(column))].map(([name, uses]) => {
      const roles = distinct(uses.map(usageText));
      return roles.join() === 'value' ? name : `${name} (${roles.join(', ')})`;
    });
    return joined([withTable && table, columns.join(', ')], ': ');
  });
}

const brief = (text: string): string => shortened(text, MOST_EXPRESSION);

/** The filters that a step's expression does not show. A FILTER clause binds one aggregate, not the table. */
function filtersBeside({ filters, transform }: LineageStep): string[] {
  return filtersOf({
    filters: (filters ?? []).filter(({ kind, text }) => kind !== 'filter' || !transform?.includes(text)),
  });
}

/** The steps of one table. What they all share is said once: the table that they read, and their filters. */
function tableView(steps: [LineageStep, ...LineageStep[]]) {
  const [first] = steps;
  const read = distinct(steps.flatMap(({ inputs }) => inputs.map(({ table }) => table)));
  const shared = filtersBeside(first).filter((filter) => steps.every((step) => filtersBeside(step).includes(filter)));
  return {
    table: first.table,
    how: joined(
      [
        read.length === 1 && `from ${read[0]}`,
        ...distinct(steps.map(({ basis }) => basisText(basis))),
        materializationText(first),
      ],
      ' · ',
    ),
    steps: steps.map((step) => ({
      column: columnText(step.column),
      transform: step.transform && brief(step.transform),
      filters: filtersBeside(step)
        .filter((filter) => !shared.includes(filter))
        .map(brief),
      inputs: inputsText(step, read.length > 1),
    })),
    filters: shared.map(brief),
  };
}

/** Lays a chain out on a page: the drawing, the table of steps and the SQL of the runs. */
export function lineageView(chain: Chain) {
  return {
    graph: lineageGraph(chain),
    tables: [...groupsOf(chain.lineage_chain, versionOf).values()].map(tableView),
    sql: chain.runs.flatMap(({ job_name: job, sql }) => (sql ? { job, text: shortened(sql.trim(), MOST_SQL) } : [])),
  };
}
