import { distinct } from '../../base/collections.js';
import type { LineageStep } from '../../format/generated/types.js';
import type { Run } from '../lineage/runs.js';
import type { ColumnTrace } from '../lineage/trace-column.js';
import { datasetKey } from '../trace-path.js';
import type { StepShape } from './run-log-change.js';
import type { RunLogContext } from './run-log-evidence.js';

const AGGREGATION = /\b(sum|count|avg|min|max)\s*\(|^AGGREGAT/i;

/** How the steps that wrote one table can have changed its number of rows. Only parsed SQL can rule anything out. */
function shapeOf(steps: readonly LineageStep[]): StepShape {
  const inputs = steps.flatMap((step) => step.inputs);
  const filters = steps.flatMap((step) => step.filters ?? []);
  const groups =
    steps.some((step) => AGGREGATION.test(step.transform ?? '')) ||
    inputs.some(({ role }) => role === 'group') ||
    filters.some(({ kind }) => kind === 'distinct');
  if (steps.length > 0 && steps.every((step) => step.filters !== null)) {
    // A FILTER clause narrows one aggregate and drops no row.
    const dropping = filters.filter(({ kind }) => kind !== 'filter' && kind !== 'distinct');
    return { groups, filters: distinct(dropping.map(({ text }) => text)) };
  }
  const selecting = inputs.filter(({ role }) => role === 'filter' || role === 'join');
  const named = distinct(selecting.map(({ role, column }) => `${role} on ${column}`));
  return { groups: groups || null, filters: named.length > 0 ? named : null };
}

/** What a trace tells the reader of the run log. */
export function runLogContext({ lineage, runs }: ColumnTrace, filingRun: Run | null): RunLogContext {
  return {
    shapeOf: (table) => shapeOf(lineage.lineage_chain.filter((step) => datasetKey(step) === datasetKey(table))),
    otherRunIds({ producer }) {
      const parents = runs.find(({ id }) => id === producer?.runId)?.parents ?? [];
      return filingRun ? [...parents, filingRun.id] : parents;
    },
  };
}
