import { stepFinder } from '../../../format/chain.js';
import type { CellAnswer } from '../../../format/generated/types.js';

/** The tables that surely feed a figure, by its lineage or by the rows that were seen to reach it. */
function sureTables({ lineage_chain: chain, recomputation }: CellAnswer): string[] {
  const stepOf = stepFinder(chain);
  const bridge = recomputation?.status === 'reproduced' ? recomputation.bridge : undefined;
  const seen = bridge?.reaching.filter(({ rows }) => rows).map(({ table }) => table) ?? [];
  const steps = new Set(chain.filter(({ table }, at) => at === 0 || seen.includes(table)));
  const tables = [...seen];
  for (const step of steps) {
    const inputs = step.inputs.filter(({ possible }) => !possible);
    tables.push(step.table, ...inputs.map(({ table }) => table));
    for (const input of inputs) steps.add(stepOf(input) ?? step);
  }
  return tables;
}

/**
 * Whether a table lies only in branches that may serve other cells. A long mart's trace keeps those, and a letter
 * must not say that they feed the figure.
 */
export function doubtTest(answers: readonly CellAnswer[]): (one: { table: string }) => boolean {
  const sure = new Set(answers.flatMap(sureTables));
  const steps = answers.flatMap(({ lineage_chain: chain }) => chain);
  const onPath = new Set([...steps, ...steps.flatMap(({ inputs }) => inputs)].map(({ table }) => table));
  return ({ table }) => onPath.has(table) && !sure.has(table);
}
