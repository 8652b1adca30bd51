import Big from 'big.js';
import { toDecimal } from '../../base/decimal.js';
import type { CellAnswer, XbrlFact } from '../../format/generated/types.js';
import type { StoredAnswers } from '../../format/stored-answers.js';
import { Calculation, type Operand } from './calculation.js';
import { sidesIn, termsIn } from './expression.js';
import { FiledAmounts } from './filed-amounts.js';

export interface Component {
  role: 'term' | 'numerator' | 'denominator';
  sign: 1 | -1;
  /** What the SQL calls it; null for an expression without a name. */
  name: string | null;
  /** Null where no filed cell is known to hold it. */
  fact: XbrlFact | null;
  member: string | null;
}

/** The amounts that a figure's own SQL adds up or divides, and the filed cells that hold them. */
export interface Components {
  form: 'sum' | 'ratio';
  parts: Component[];
  /** Whether every part is a filed number. Otherwise the three keys that follow are null. */
  complete: boolean;
  /** The parts' filed values, put together as the SQL does. */
  result: string | null;
  /** The filed figure less `result`. */
  difference: string | null;
  /** Whether the accuracy of the filed values accounts for the difference. */
  agrees: boolean | null;
  /** The file that holds the SQL. */
  member: string;
}

const RATIO_PLACES = 8;
const MOST_PARTS = 200;

const valueIn = ({ value, unit }: XbrlFact): string | undefined =>
  unit === null ? undefined : toDecimal(value ?? '0');

/** Half a unit of the last place that a fact vouches for. */
function marginOf({ decimals }: XbrlFact): Big {
  return new Big(/^[+-]?\d{1,2}$/.test(decimals ?? '') ? `5e${-Number(decimals) - 1}` : 0);
}

/** The total of some parts, and how far their accuracy lets it be off. */
function totalOf(parts: readonly Component[]): { value: Big; margin: Big } {
  let [value, margin] = [new Big(0), new Big(0)];
  for (const { fact, sign } of parts) {
    if (!fact) continue;
    value = value.plus(new Big(valueIn(fact) ?? 0).times(sign));
    margin = margin.plus(marginOf(fact));
  }
  return { value, margin };
}

function quotientOf(parts: readonly Component[]): { value: Big; margin: Big } | null {
  const above = totalOf(parts.filter(({ role }) => role === 'numerator'));
  const below = totalOf(parts.filter(({ role }) => role === 'denominator'));
  const least = below.value.abs().minus(below.margin);
  if (least.lte(0)) return null;
  const value = above.value.div(below.value);
  return { value: value.round(RATIO_PLACES), margin: above.margin.plus(value.abs().times(below.margin)).div(least) };
}

function compared(form: Components['form'], parts: readonly Component[], figure: XbrlFact) {
  const complete = parts.every(({ fact }) => fact && valueIn(fact) !== undefined);
  const filed = valueIn(figure);
  const result = complete && (form === 'sum' ? totalOf(parts) : quotientOf(parts));
  if (!result || filed === undefined) return { complete, result: null, difference: null, agrees: null };
  const difference = new Big(filed).minus(result.value);
  const agrees = difference.abs().lte(result.margin.plus(marginOf(figure)));
  return { complete, result: result.value.toFixed(), difference: difference.toFixed(), agrees };
}

/** An operand as a filed cell or, failing that, as the terms that it adds up. */
async function partsOf(
  operands: (Pick<Component, 'role' | 'sign'> & { operand: Operand })[],
  calculation: Calculation,
  amounts: FiledAmounts,
): Promise<Component[] | null> {
  const parts: Component[] = [];
  const open = operands.toReversed();
  for (let next = open.pop(); next; next = open.pop()) {
    if (parts.length + open.length >= MOST_PARTS) return null;
    const { role, sign } = next;
    const { operand, ...origin } = calculation.origin(next.operand);
    const filed = await amounts.holding({ operand, ...origin });
    const terms = !filed && operand?.step === next.operand.step && termsIn(operand.text);
    if (!terms) parts.push({ role, sign, name: origin.names[0] ?? null, fact: null, member: null, ...filed });
    else
      for (const term of terms.toReversed())
        open.push({ role, sign: term.sign === sign ? 1 : -1, operand: { ...operand, text: term.text } });
  }
  return parts;
}

/** One name from two relations, such as this quarter's and the last, would be taken for one cell. */
function namesACellTwice(parts: readonly Component[]): boolean {
  const cells = parts.flatMap(({ role, fact }) =>
    fact ? `${role} ${fact.cell} ${fact.datapoint} ${fact.location.line}` : [],
  );
  return new Set(cells).size < cells.length;
}

/**
 * The filed cells that a figure is made of, by the SQL that ran. Null unless that SQL is understood to be a ratio, or a
 * sum with a filed cell among its terms. The layout of the template and amounts that happen to add up count for nothing.
 */
export async function componentsOf(answers: StoredAnswers, answer: CellAnswer): Promise<Components | null> {
  const calculation = new Calculation(answer.lineage_chain);
  const operand = calculation.result()?.operand;
  if (!operand) return null;
  const sides = sidesIn(operand.text, '/');
  const pieces = sides
    ? sides.map((text, at) => ({ role: at === 0 ? 'numerator' : 'denominator', sign: 1, text }) as const)
    : termsIn(operand.text)?.map((term) => ({ role: 'term', ...term }) as const);
  if (!pieces) return null;
  const operands = pieces.map(({ role, sign, text }) => ({ role, sign, operand: { ...operand, text } }));
  const parts = await partsOf(operands, calculation, await FiledAmounts.around(answers, answer));
  if (!parts || namesACellTwice(parts)) return null;
  const isRatio = sides !== null && parts.every(({ name, fact }) => name ?? fact);
  if (!isRatio && (sides || parts.every(({ fact }) => !fact))) return null;
  const form = isRatio ? 'ratio' : 'sum';
  return { form, parts, ...compared(form, parts, answer.xbrl_fact), member: operand.step.member };
}
