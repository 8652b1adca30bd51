import { distinct } from '../../../base/collections.js';
import { present } from '../../../base/wording.js';
import { isCopy, stepFinder } from '../../../format/chain.js';
import type { CellAnswer, LineageStep } from '../../../format/generated/types.js';
import { mayCarryAmount } from '../../../format/roles.js';
import { WITHHELD } from '../../../format/withheld.js';
import { namesIn, tidied, withoutAlias } from '../../../questions/components/expression.js';
import type { Cite } from '../citations.js';
import { inWords, plainName } from '../prose.js';
import type { OwnPath } from './own-path.js';
import { conditionText, operationsIn } from './sql-in-words.js';

const MOST_OPERATIONS = 6;
const MOST_CONDITIONS = 4;

/** The steps that an amount flows through, each after those that it uses. */
export function carryingSteps(steps: readonly LineageStep[]): LineageStep[] {
  const stepOf = stepFinder(steps);
  const entered = new Set<LineageStep>();
  const ordered = new Set<LineageStep>();
  const open = steps.slice(0, 1);
  for (let step = open.at(-1); step; step = open.at(-1)) {
    entered.add(step);
    const next = step.inputs
      .filter(mayCarryAmount)
      .map(stepOf)
      .find((one) => one && !entered.has(one));
    if (next) open.push(next);
    else ordered.add(open.pop() ?? step);
  }
  return [...ordered];
}

/** A step whose SQL is not known may still be known to pass one column on. */
function passesOn(step: LineageStep): boolean {
  const keepsName = step.inputs.length > 0 && step.inputs.every(({ column }) => column === step.column);
  return isCopy(step) || (step.basis === 'declared' && keepsName);
}

/** A step's expressions, first to last. The last goes by the name of the step's column. Null where they are not known. */
function linesOf(step: LineageStep): { expression: string; alias: string | null }[] | null {
  const column = step.column?.toLowerCase() ?? null;
  if (step.inputs.some(({ possible }) => possible)) return null;
  if (step.basis !== 'parsed')
    return passesOn(step) ? [{ expression: `"${step.inputs.find(mayCarryAmount)?.column}"`, alias: column }] : null;
  const lines = step.transform?.split(';\n').map((line) => withoutAlias(tidied(line)));
  return lines?.map((line, at) => (at === lines.length - 1 ? { ...line, alias: column } : line)) ?? null;
}

/** The operations in their order. Null unless each builds on the last, since a list would hide a second branch. */
function operationsOf(steps: readonly LineageStep[]): string[] | null {
  const operations: string[] = [];
  // The names under which the amount that was worked out last goes on.
  let latest = new Set<string>();
  const naming = (name: string): string => (latest.has(name) ? 'the results' : `the ${plainName(name)}`);
  for (const step of steps) {
    const lines = linesOf(step);
    if (!lines) return null;
    for (const { expression, alias } of lines) {
      const usesLatest = namesIn(expression).some((name) => latest.has(name));
      const own =
        operationsIn(expression, naming) ?? (alias && [`works out the ${plainName(alias)} as the annex shows`]);
      if (!own) return null;
      const isCopied = own.length === 0;
      const isBranch = isCopied ? lines.length > 1 && !alias : operations.length > 0 && !usesLatest;
      if (isBranch) return null;
      for (const operation of own) {
        const followsTotal = operations.at(-1)?.startsWith('adds up ');
        operations.push(followsTotal ? operation.replace(/^adds up the results/, 'adds up those totals') : operation);
      }
      if (alias && !isCopied) latest = new Set([alias]);
      else if (alias && usesLatest) latest.add(alias);
    }
  }
  return operations.length > 0 && operations.length <= MOST_OPERATIONS ? operations : null;
}

function conditionsOf(steps: readonly LineageStep[]) {
  const filters = steps.flatMap((step) => step.filters ?? []).filter(({ kind }) => kind !== 'filter');
  const texts = filters.map(({ kind, text, possible }) => (kind === 'where' && !possible ? conditionText(text) : null));
  const known = distinct(present(...texts));
  const shown = known.slice(0, MOST_CONDITIONS);
  return {
    conditions: inWords(shown.map((text) => `that ${text}`)),
    severalConditions: shown.length > 1,
    moreConditions: texts.includes(null) || shown.length < known.length,
  };
}

function definitionOf({ business_definition: definition }: CellAnswer, cite: Cite) {
  if (!definition?.text || definition.text === WITHHELD) return null;
  return {
    text: definition.text,
    references: inWords(present(...definition.legal_references.map(({ name, url }) => name ?? url))),
    cite: cite(definition.member),
  };
}

/** How a figure was calculated, in a sentence or two. A figure with components is described by those. */
export function methodView(answer: CellAnswer, path: OwnPath, cite: Cite) {
  const steps = carryingSteps(path.steps);
  const isTraced = answer.lineage_status === 'traced';
  const operations = isTraced ? operationsOf(steps) : null;
  return {
    definition: definitionOf(answer, cite),
    hasSteps: steps.length > 0,
    isTraced,
    isCut: path.isCut,
    operations: operations && inWords(operations),
    ...conditionsOf(steps),
    isDeclared: steps.some(({ basis }) => basis === 'declared'),
    cite: cite(...steps.map(({ member }) => member)),
  };
}
