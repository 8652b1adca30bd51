import { subtract } from '../../base/decimal.js';
import { counted } from '../../base/wording.js';
import type { RunLogChange, RunLogStage } from '../../format/generated/types.js';
import { type Finding, finding } from '../../format/notices.js';

/** What is known of the step that wrote a table; null where its SQL and facets do not say. */
export interface StepShape {
  /** Whether it aggregates or removes duplicates. */
  groups: boolean | null;
  filters: readonly string[] | null;
}

/** Compares two counted stages. `steps` lead from `before` to `stage`. */
export function compareStages(
  stage: RunLogStage,
  before: RunLogStage,
  steps: readonly StepShape[],
): { change: RunLogChange | null; findings: Finding[] } {
  if (stage.row_count === null || before.row_count === null) return { change: null, findings: [] };
  const lost = before.row_count - stage.row_count;
  const unaccounted = Math.max(0, lost - (stage.rows_rejected ?? 0));
  const filters = steps.flatMap((step) => step.filters ?? []);
  const groups = steps.some((step) => step.groups);
  const explain = (): RunLogChange['explanation'] => {
    if (lost <= 0) return 'no_drop';
    if (unaccounted === 0) return 'rejections';
    if (groups) return 'grouping';
    return filters.length > 0 ? 'filter' : 'unexplained';
  };
  const change: RunLogChange = {
    from_table: before.table,
    row_difference: stage.row_count - before.row_count,
    total_difference:
      stage.control_total && before.control_total && subtract(stage.control_total, before.control_total),
    rows_unaccounted: unaccounted,
    explanation: explain(),
    filters,
  };
  const findings: Finding[] = [];
  if (change.explanation === 'unexplained') findings.push(unexplainedDrop(stage, before, unaccounted, steps));
  if (lost === 0 && !groups && !stage.rows_rejected && (change.total_difference ?? '0') !== '0')
    findings.push(changedTotal(stage, before));
  return { change, findings };
}

function unexplainedDrop(stage: RunLogStage, before: RunLogStage, rows: number, steps: readonly StepShape[]): Finding {
  const known = steps.every((step) => step.groups !== null && step.filters !== null);
  const message =
    `The run log reports ${before.row_count} rows in ${before.table} and ${stage.row_count} in ${stage.table}, ` +
    `with ${stage.rows_rejected ?? 'none reported as'} rejected. Nothing explains the loss of ${counted(rows, 'row')}: ` +
    (known ? 'the SQL neither filters nor groups.' : 'the lineage does not show whether the step filters or groups.');
  const remedy = 'Find the lost rows, or log them under rows_rejected with a reason.';
  return finding('RUN_LOG_UNEXPLAINED_DROP', stage.table, message, remedy);
}

function changedTotal(stage: RunLogStage, before: RunLogStage): Finding {
  const message =
    `The run log reports the same number of rows in ${before.table} and ${stage.table}, ` +
    `but the control total goes from ${before.control_total} to ${stage.control_total}.`;
  const remedy = 'Find the changed amounts. If the stages total different things, log the same amount at both.';
  return finding('RUN_LOG_TOTAL_CHANGED', stage.table, message, remedy);
}
