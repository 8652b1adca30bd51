import { stepFinder } from '../../format/chain.js';
import type { LineageStep } from '../../format/generated/types.js';
import { mayCarryAmount } from '../../format/roles.js';
import { nameIn, namesIn, tidied, unwrapped, withoutAlias } from './expression.js';

/** One expression of a step, under the name by which later ones use it. */
interface Line {
  expression: string;
  alias: string | null;
}

/** A piece of SQL in a step, with the lines that it may use. */
export interface Operand {
  step: LineageStep;
  text: string;
  earlier: Line[];
}

/** Where an amount is worked out, once all that only passes it on is set aside. */
export interface Origin {
  /** The same for two amounts that one run works out by one expression. */
  key: string;
  /** Null where the SQL is not known or not understood. */
  operand: Operand | null;
  /** What the amount is called on the way there. */
  names: string[];
  /** The clauses that drop rows on the way there. */
  filters: string[];
}

/**
 * A step's last expression. Null unless every other leads into it by name, since the branches of a UNION and the
 * statements of a script are listed in the same way.
 */
function resultOf(step: LineageStep): Operand | null {
  const isCertain = step.inputs.every((input) => !(input.possible && mayCarryAmount(input)));
  if (step.basis !== 'parsed' || !step.transform || !isCertain) return null;
  const lines = step.transform.split(';\n').map((text) => withoutAlias(tidied(text)));
  const last = lines.pop();
  const used = new Set(namesIn(last?.expression ?? ''));
  for (const { expression, alias } of lines.toReversed()) {
    if (!alias || !used.delete(alias)) return null;
    for (const name of namesIn(expression)) used.add(name);
  }
  return last ? { step, text: last.expression, earlier: lines } : null;
}

/** Follows amounts through the steps of one chain. */
export class Calculation {
  private readonly stepOf: ReturnType<typeof stepFinder>;
  private readonly first: LineageStep | undefined;

  constructor(chain: readonly LineageStep[]) {
    this.stepOf = stepFinder(chain);
    [this.first] = chain;
  }

  /** The origin of the mart column itself. */
  result(): Origin | null {
    return this.first ? this.ofStep(this.first, []) : null;
  }

  origin({ step, text, earlier }: Operand, passed: readonly LineageStep[] = []): Origin {
    const core = unwrapped(text);
    const name = nameIn(core);
    const here: Origin = {
      key: JSON.stringify([step.namespace, step.table, step.run_id, core]),
      operand: { step, text: core, earlier },
      names: [],
      filters: [],
    };
    const further = name === null ? null : this.behind(name, { step, text, earlier }, passed);
    const filters = (step.filters ?? []).map((filter) => `${step.table} ${filter.text}`);
    const found = further ?? here;
    return { ...found, names: [...(name ? [name] : []), ...found.names], filters: [...filters, ...found.filters] };
  }

  private behind(name: string, { step, earlier }: Operand, passed: readonly LineageStep[]): Origin | null {
    const at = earlier.findLastIndex(({ alias }) => alias === name);
    const line = earlier[at];
    if (line) return this.origin({ step, text: line.expression, earlier: earlier.slice(0, at) }, passed);
    const [input, other] = step.inputs.filter((one) => one.role === 'value' && one.column?.toLowerCase() === name);
    const next = input && !other ? this.stepOf(input) : undefined;
    return next && !passed.includes(next) ? this.ofStep(next, passed) : null;
  }

  private ofStep(step: LineageStep, passed: readonly LineageStep[]): Origin {
    const operand = resultOf(step);
    if (operand) return this.origin(operand, [...passed, step]);
    const key = JSON.stringify([step.namespace, step.table, step.run_id, null, step.column]);
    return { key, operand: null, names: [], filters: [] };
  }
}
