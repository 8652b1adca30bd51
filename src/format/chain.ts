import type { LineageInput, LineageStep } from './generated/types.js';
import { mayCarryAmount } from './roles.js';

/** Whether a step passes one column on as it is. It may still drop rows. */
export function isCopy({ transform, inputs }: LineageStep): boolean {
  const [only, second] = inputs.filter(mayCarryAmount);
  return (
    only !== undefined && !second && (transform === 'IDENTITY' || (only.column !== null && only.column === transform))
  );
}

/** Finds the step of a chain that wrote an input. An input at which the chain ends has none. */
export function stepFinder(
  chain: readonly LineageStep[],
): (column: LineageStep | LineageInput) => LineageStep | undefined {
  const keyOf = ({ namespace, table, column, run_id }: LineageStep | LineageInput): string =>
    JSON.stringify([namespace, table, column, run_id]);
  const steps = new Map(chain.map((step) => [keyOf(step), step]));
  return (column) => steps.get(keyOf(column));
}
