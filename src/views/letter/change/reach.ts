import { stepFinder } from '../../../format/chain.js';
import type { CellAnswer, LineageInput } from '../../../format/generated/types.js';
import { mayCarryAmount } from '../../../format/roles.js';
import type { FigureChange } from '../../../questions/diff/figure-changes.js';

/** A mart's value that moved while its SQL stayed is no constant. So it comes from the only column that can give it. */
function onlyInput({ responses, sql }: FigureChange, { lineage_chain: [mart] }: CellAnswer): LineageInput | undefined {
  const [before, after] = responses.map((response) => response?.answer.mart_source?.value);
  const isRewritten = sql.some(({ table, kind }) => table === mart?.table && kind === 'logic');
  const [input, other] = mart?.inputs.filter(mayCarryAmount) ?? [];
  return before && after && before !== after && !isRewritten && !other ? input : undefined;
}

/** The tables that surely feed a figure, by its lineage or by the rows that were seen to reach it. */
function sureTables(answer: CellAnswer, known: LineageInput | undefined): string[] {
  const { lineage_chain: chain, recomputation } = answer;
  const stepOf = stepFinder(chain);
  const bridge = recomputation?.status === 'reproduced' ? recomputation.bridge : undefined;
  const seen = bridge?.reaching.filter(({ rows }) => rows).map(({ table }) => table) ?? [];
  const steps = new Set(chain.filter(({ table }, at) => at === 0 || seen.includes(table)));
  const tables = [...seen];
  for (const step of steps) {
    const inputs = step.inputs.filter((input) => !input.possible || input === known);
    tables.push(step.table, ...inputs.map(({ table }) => table));
    for (const input of inputs) steps.add(stepOf(input) ?? step);
  }
  return tables;
}

/**
 * Whether a table lies only in branches that may serve other cells. A long mart's trace keeps those, and a letter
 * must not say that they feed the figure.
 */
export function doubtTest(change: FigureChange): (one: { table: string }) => boolean {
  const answers = change.responses.flatMap((response) => response?.answer ?? []);
  const sure = new Set(answers.flatMap((answer) => sureTables(answer, onlyInput(change, answer))));
  const steps = answers.flatMap(({ lineage_chain: chain }) => chain);
  const onPath = new Set([...steps, ...steps.flatMap(({ inputs }) => inputs)].map(({ table }) => table));
  return ({ table }) => onPath.has(table) && !sure.has(table);
}
