import Big from 'big.js';
import { remembered } from '../../base/collections.js';
import { add, multiply, subtract, toDecimal } from '../../base/decimal.js';
import type { Fact } from '../../format/fact.js';
import type { AdjustmentEntry, AdjustmentEvidence, Keys, MartSource } from '../../format/generated/types.js';
import { finding, type Gap, type Remarks } from '../../format/notices.js';
import { factName } from '../fact-address.js';
import { otherCurrency } from '../row-scope.js';
import type { MartLookup } from './find-value.js';
import {
  looseAdjustment,
  looseRow,
  missingColumn,
  severalMatches,
  textValue,
  unknownPrecision,
  wrongCurrency,
} from './mart-gaps.js';
import { scaleHint } from './scale-hint.js';

export interface ReconcileInput {
  fact: Fact;
  table: string;
  column: string;
  /** A plain decimal. */
  scale: string;
  /** What picks the fact's row from a long mart. */
  where?: Keys;
  mart: MartLookup;
  /** From `adjustmentsFor`. */
  adjustments: AdjustmentEvidence;
}

export interface Reconciliation extends Remarks {
  martSource: MartSource;
}

/** Compares a filed value with mart value × scale + adjustments, in exact decimals. */
export function reconcile(input: ReconcileInput): Reconciliation {
  const { fact, mart, adjustments } = input;
  const base = uncompared(input);
  if (mart.status === 'absent') return withheld(base, 'no_mart_value');
  if (mart.status === 'column_missing') return withheld(base, 'no_mart_value', missingColumn(input, mart));
  if (mart.status === 'ambiguous') return withheld(base, 'ambiguous_mart_value', severalMatches(input, mart));

  const { value, member, line } = mart.row;
  const cited = { ...base, value, member, line };
  const filed = fact.value === null ? undefined : toDecimal(fact.value);
  if (value === null && !mart.row.isText) return withheld(cited, 'no_mart_value');
  if (filed === undefined) return withheld(cited, 'fact_not_numeric');
  if (value === null) return withheld(cited, 'no_mart_value', textValue(input, mart.row));
  const stated = [...mart.row.currencies, ...adjustments.entries.flatMap(({ currency }) => currency ?? [])];
  const currency = otherCurrency(stated, fact.kind.unit);
  if (currency) return withheld({ ...cited, value: null }, 'other_currency', wrongCurrency(input, currency));
  // An unknown adjustment could turn agreement into a mismatch as easily as the reverse.
  if (adjustments.status === 'unreadable') return withheld(cited, 'adjustments_unreadable');
  if (adjustments.status === 'undetermined') return withheld(cited, 'ambiguous_adjustment');
  if (adjustments.entries.some(({ match }) => match === 'partial'))
    return withheld(cited, 'ambiguous_adjustment', looseAdjustment(input));

  const compared = { ...cited, ...compare(filed, value, adjustments.entries, input) };
  // What was entered for another cell of the datapoint may be part of this cell's mart value already.
  const own = adjustments.entries.filter(({ match }) => match !== 'other_cell');
  const alone = own.length < adjustments.entries.length ? compare(filed, value, own, input) : compared;
  const closer = alone !== compared && distance(alone).lt(distance(compared)) ? alone : compared;
  if (closer.difference === '0' || distance(closer).lte(closer.tolerance ?? 0)) return agreed({ ...cited, ...closer });
  if (!mart.exact) return withheld(base, 'ambiguous_mart_value', looseRow(input, mart.row));
  const hint = scaleHint(subtract(filed, compared.adjustment_total ?? '0'), multiply(value, input.scale));
  if (compared.tolerance === null) return withheld({ ...compared, hint }, 'precision_unknown', unknownPrecision(input));
  return mismatch(fact, { ...compared, hint, reconciliation: 'mismatch' });
}

function uncompared({ table, column, where, scale }: ReconcileInput): MartSource {
  return {
    table,
    column,
    ...(where && { where }),
    value: null,
    scale,
    reconciliation: 'not_comparable',
    reason: null,
    adjustment_total: null,
    expected: null,
    difference: null,
    tolerance: null,
    hint: null,
    member: null,
    line: null,
  };
}

function compare(filed: string, value: string, entries: readonly AdjustmentEntry[], { fact, scale }: ReconcileInput) {
  const amounts = entries.map(({ amount }) => amount);
  const total = amounts.length > 0 ? amounts.reduce((sum, amount) => add(sum, amount)) : null;
  const scaled = scale === '1' ? value : multiply(value, scale);
  const expected = total === null ? scaled : add(scaled, total);
  return { adjustment_total: total, expected, difference: subtract(filed, expected), tolerance: toleranceOf(fact) };
}

const TOLERANCES = new Map<string, string | null>();

/** A fact with decimals d stands for the closed interval of 0.5 × 10^-d either side of its value. */
export function toleranceOf({ kind }: Fact): string | null {
  const decimals = kind.decimals?.trim() ?? '';
  if (decimals === 'INF') return '0';
  if (!/^[+-]?\d{1,3}$/.test(decimals)) return null;
  return remembered(TOLERANCES, decimals, () => toDecimal(`0.5e${-Number(decimals)}`) ?? null);
}

function distance({ difference }: { difference: string }): Big {
  return new Big(difference).abs();
}

function agreed(source: MartSource): Reconciliation {
  const reconciliation = source.difference === '0' ? 'exact' : 'within_precision';
  return { martSource: { ...source, reconciliation }, gaps: [], findings: [] };
}

function withheld(source: MartSource, reason: MartSource['reason'], ...gaps: Gap[]): Reconciliation {
  return { martSource: { ...source, reason }, gaps, findings: [] };
}

function mismatch(fact: Fact, martSource: MartSource): Reconciliation {
  const { table, column, value, scale, adjustment_total, expected, difference, tolerance, hint } = martSource;
  const steps = [
    scale === '1' ? '' : `scale ${scale}`,
    adjustment_total ? `adjustments of ${adjustment_total}` : '',
  ].filter(Boolean);
  const worked = steps.length > 0 ? `, which with ${steps.join(' and ')} gives ${expected}` : '';
  const message =
    `${fact.value} was filed, but ${table}.${column} is reported as ${value}${worked}. ` +
    `The difference is ${difference}; the filed accuracy allows ${tolerance}.${hint ? ` ${hint}` : ''}`;
  const remedy = 'Correct the filing or the mart value, record the adjustment, or state the scale in the mapping.';
  return { martSource, gaps: [], findings: [finding('MART_MISMATCH', factName(fact), message, remedy)] };
}
