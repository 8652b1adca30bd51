import { IN_POSSIBLE_BRANCH } from '../../../evidence/lineage/sql/steps.js';
import { stepFinder } from '../../../format/chain.js';
import { type ShownSource, withFeedsFolded, withLoadsFolded } from '../../../format/feeds.js';
import type { CellAnswer, LineageInput, LineageStep } from '../../../format/generated/types.js';
import { mayCarryAmount } from '../../../format/roles.js';
import { WITHHELD } from '../../../format/withheld.js';
import { settledSources } from '../../sections/bridge.js';

/** The part of a trace that a letter sets out. */
export interface OwnPath {
  /** From the result back to the sources. */
  steps: LineageStep[];
  sources: ShownSource[];
  /** Sources of amounts in the branches left out, which the evidence does not rule out. They are only named. */
  undecided: string[];
  /** Whether a branch was left out. */
  isCut: boolean;
  /** Whether a table lies only in the branches left out. */
  isAside(table: string): boolean;
  /** Whether a run made a step of the trace, in any of its branches. */
  isStepRun(id: string): boolean;
}

/** What a trace held before it was cut for disclosure. It serves only to leave out what concerns the rest. */
export interface Uncut {
  tables: ReadonlySet<string>;
  runs: ReadonlySet<string | null>;
}

type StepOf = ReturnType<typeof stepFinder>;

/** The tables from which an input's amount may come. */
function tablesBehind(input: LineageInput, stepOf: StepOf): string[] {
  const inputs = new Set([input]);
  for (const one of inputs) for (const next of stepOf(one)?.inputs.filter(mayCarryAmount) ?? []) inputs.add(next);
  return [...inputs].map(({ table }) => table);
}

function withoutPossible(step: LineageStep): LineageStep {
  // The disclosed answer has a mark in place of the SQL of a branch that it leaves out.
  const hasBranchLeftOut = step.inputs.some(({ possible, column }) => possible && column === WITHHELD);
  const isDoubtful = (line: string): boolean =>
    line.endsWith(IN_POSSIBLE_BRANCH) || (hasBranchLeftOut && line === WITHHELD && step.transform !== WITHHELD);
  const lines = step.transform?.split(';\n').filter((line) => !isDoubtful(line));
  return {
    ...step,
    transform: lines?.join(';\n') || null,
    inputs: step.inputs.filter(({ possible }) => !possible),
    filters: step.filters?.filter(({ possible }) => !possible) ?? null,
  };
}

/**
 * A long mart's trace holds branches that may serve only its other cells, and their SQL is not this figure's to give
 * away. Such a branch stays if its rows were seen to reach the figure, or if no source of the amount is certain.
 */
export function ownPath(answer: CellAnswer, uncut: Uncut): OwnPath {
  const chain = withLoadsFolded(answer).lineage_chain;
  const stepOf = stepFinder(chain);
  const sources = withFeedsFolded(answer.sources);
  const amounts = sources.filter(mayCarryAmount);
  const settled = new Set(settledSources(answer).map(({ table }) => table));
  const seen = answer.recomputation?.bridge?.reaching.filter(({ rows }) => rows).map(({ table }) => table) ?? [];
  const open = new Set(amounts.filter(({ possible }) => possible).map(({ table }) => table));
  const reaching = [...open].filter((table) => settled.has(table) && seen.includes(table));
  const undecided = [...open].filter((table) => !settled.has(table));
  const isAnyKnown = reaching.length > 0 || amounts.some(({ possible }) => !possible);
  const keepsBranches = (step: LineageStep): boolean =>
    !isAnyKnown ||
    step.inputs.some((input) => input.possible && tablesBehind(input, stepOf).some((one) => reaching.includes(one)));
  const isRuledOut = (input: LineageInput): boolean => {
    const behind = tablesBehind(input, stepOf).filter((table) => amounts.some((source) => source.table === table));
    return behind.length > 0 && behind.every((table) => settled.has(table) && !reaching.includes(table));
  };

  const reached = new Set(chain.slice(0, 1));
  const steps: LineageStep[] = [];
  let isCut = false;
  for (const step of reached) {
    const kept = keepsBranches(step)
      ? { ...step, inputs: step.inputs.filter((input) => !(input.possible && isRuledOut(input))) }
      : withoutPossible(step);
    isCut ||= kept.inputs.length < step.inputs.length || kept.filters?.length !== step.filters?.length;
    steps.push(kept);
    for (const input of kept.inputs) reached.add(stepOf(input) ?? step);
  }
  const columns = steps.flatMap((step) => [step, ...step.inputs]);
  const tables = new Set(columns.map(({ table }) => table));
  const isRead = (source: ShownSource): boolean =>
    columns.some(({ table, column }) => [source.table, source.feed].includes(table) && column === source.column);
  const own = sources.filter((source) => !source.possible || isRead(source));
  return {
    steps,
    sources: own.map((source) => (reaching.includes(source.table) ? { ...source, possible: false } : source)),
    undecided: undecided.filter((table) => !own.some((source) => source.table === table && mayCarryAmount(source))),
    isCut,
    isAside: (table) => uncut.tables.has(table) && !tables.has(table) && !own.some((source) => source.table === table),
    isStepRun: (id) => uncut.runs.has(id),
  };
}
