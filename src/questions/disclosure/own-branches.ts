import { distinctValues } from '../../base/collections.js';
import { IN_POSSIBLE_BRANCH } from '../../evidence/lineage/sql/steps.js';
import { stepFinder } from '../../format/chain.js';
import type { CellAnswer, LineageInput, LineageSource, LineageStep } from '../../format/generated/types.js';
import { mayCarryAmount } from '../../format/roles.js';
import { WITHHELD } from '../../format/withheld.js';

type StepOf = ReturnType<typeof stepFinder>;
type Column = Pick<LineageInput, 'namespace' | 'table' | 'column'>;

const keyOf = ({ namespace, table, column }: Column): string => JSON.stringify([namespace, table, column]);

/** The steps from `first` on, through the inputs that `follows` accepts. */
function walk(first: LineageStep | undefined, stepOf: StepOf, follows: (input: LineageInput) => boolean) {
  const steps = new Set(first ? [first] : []);
  for (const step of steps) for (const input of step.inputs.filter(follows)) steps.add(stepOf(input) ?? step);
  return steps;
}

/** Whether a doubtful input is taken to be another row's. The source rows decide that, where they were recomputed. */
function otherRowsTest(answer: CellAnswer, stepOf: StepOf): (input: LineageInput) => boolean {
  const { recomputation, sources, lineage_chain: chain } = answer;
  const named = new Set(chain.flatMap(({ inputs }) => inputs.map(({ table }) => table)));
  const bridge = recomputation?.status === 'reproduced' ? recomputation.bridge : undefined;
  const reaching = bridge?.reaching.filter(({ rows }) => rows !== 0).map(({ table }) => table) ?? [];
  if (reaching.length === 0 || !reaching.every((table) => named.has(table))) {
    const hasOwnBranch = sources.some(({ possible, role }) => !possible && role === 'value');
    return () => hasOwnBranch;
  }
  return (input) => {
    const before = [...walk(stepOf(input), stepOf, mayCarryAmount)].flatMap(({ inputs }) => inputs);
    return ![input, ...before].some(({ table }) => reaching.includes(table));
  };
}

function withoutDoubtfulSql(step: LineageStep): LineageStep {
  const lines = step.transform?.split(';\n').map((line) => (line.endsWith(IN_POSSIBLE_BRANCH) ? WITHHELD : line));
  return {
    ...step,
    transform: lines?.join(';\n') ?? null,
    filters: step.filters?.filter(({ possible }) => !possible) ?? null,
  };
}

/**
 * A long mart's SQL has branches for many cells, and a trace keeps those that it cannot rule out as `possible`.
 * This leaves out their steps and SQL. The tables at which they begin stay among the sources, so the doubt is told.
 */
export function withOwnBranches(answer: CellAnswer): CellAnswer {
  const { lineage_chain: chain, quality_evidence: quality } = answer;
  if (!answer.mart_source?.where) return answer;
  const stepOf = stepFinder(chain);
  const certain = walk(chain[0], stepOf, ({ possible }) => !possible);
  const doubtful = [...certain].flatMap(({ inputs }) => inputs.filter(({ possible }) => possible));
  const amounts = doubtful.filter(mayCarryAmount);
  const others = amounts.filter(otherRowsTest(answer, stepOf));
  if (others.length === 0) return answer;

  const isAllOthers = others.length === amounts.length;
  const hasOwnAmount = (table: string): boolean => amounts.some((one) => one.table === table && !others.includes(one));
  const isInOtherBranch = (input: LineageInput): boolean =>
    others.includes(input) || (others.some(({ table }) => table === input.table) && !hasOwnAmount(input.table));
  const aside = new Set(isAllOthers ? doubtful : doubtful.filter(isInOtherBranch));
  const kept = walk(chain[0], stepOf, (input) => !aside.has(input));
  const read = [...kept].flatMap(({ inputs }) => inputs.filter((input) => !aside.has(input)));
  const columns = new Set([...kept, ...read].map(keyOf));
  const unnamed = <One extends LineageInput | LineageSource>(one: One): One => ({
    ...one,
    column: one.column && WITHHELD,
  });
  const narrowed = (step: LineageStep): LineageStep => ({
    ...(isAllOthers && certain.has(step) ? withoutDoubtfulSql(step) : step),
    inputs: distinctValues(step.inputs.map((input) => (aside.has(input) ? unnamed(input) : input))),
  });
  const isOwn = (source: LineageSource): boolean => !source.possible || columns.has(keyOf(source));
  return {
    ...answer,
    lineage_chain: chain.filter((step) => kept.has(step)).map(narrowed),
    sources: distinctValues(answer.sources.map((source) => (isOwn(source) ? source : unnamed(source)))),
    quality_evidence: {
      ...quality,
      uncovered: quality.uncovered.filter((one) => columns.has(keyOf({ ...one, namespace: one.namespace ?? '' }))),
    },
  };
}
