import type { PlannedMart, PlannedStep } from '../format/generated/types.js';

/** The steps that some marts rest on, in order, each with its position in the plan. */
export function neededSteps(steps: readonly PlannedStep[], marts: readonly PlannedMart[]): [number, PlannedStep][] {
  const needed = new Set(marts.map(({ step }) => step));
  for (const position of needed) for (const { step } of steps[position]?.inputs ?? []) needed.add(step);
  return [...steps.entries()].filter(([position]) => needed.has(position));
}
