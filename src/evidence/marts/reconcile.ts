import Big from 'big.js';
import { add, multiply, subtract, toDecimal } from '../../base/decimal.js';
import { listed } from '../../base/wording.js';
import type { Fact } from '../../format/fact.js';
import type { AdjustmentEntry, AdjustmentEvidence, MartSource } from '../../format/generated/types.js';
import { finding, type Gap, gap, type Remarks } from '../../format/notices.js';
import { factName } from '../fact-address.js';
import type { MartLookup, MartValue } from './mart-values.js';
import { scaleHint } from './scale-hint.js';

export interface ReconcileInput {
  fact: Fact;
  table: string;
  column: string;
  /** A plain decimal. */
  scale: string;
  mart: MartLookup;
  /** From `adjustmentsFor`. */
  adjustments: AdjustmentEvidence;
}

export interface Reconciliation extends Remarks {
  martSource: MartSource;
}

const NAME_THE_FACT = 'Keep one row for each fact, with the full table name, the cell and a column for each key.';

/** Compares a filed value with mart value × scale + adjustments, in exact decimals. */
export function reconcile(input: ReconcileInput): Reconciliation {
  const { fact, mart, adjustments } = input;
  const base = uncompared(input);
  if (mart.status === 'absent') return withheld(base, 'no_mart_value');
  if (mart.status === 'ambiguous') return withheld(base, 'ambiguous_mart_value', severalMatches(input, mart));

  const { value, member, line } = mart.row;
  const cited = { ...base, value, member, line };
  const filed = fact.value === null ? undefined : toDecimal(fact.value);
  if (value === null) return withheld(cited, 'no_mart_value');
  if (filed === undefined) return withheld(cited, 'fact_not_numeric');
  // An unknown adjustment could turn agreement into a mismatch as easily as the reverse.
  if (adjustments.status === 'unreadable') return withheld(cited, 'adjustments_unreadable');
  if (adjustments.status === 'undetermined') return withheld(cited, 'ambiguous_adjustment');
  if (adjustments.entries.some(({ match }) => match === 'partial'))
    return withheld(cited, 'ambiguous_adjustment', looseAdjustment(input));

  const compared = { ...cited, ...compare(filed, value, adjustments.entries, input) };
  // What was entered for another cell of the datapoint may be part of this cell's mart value already.
  const own = adjustments.entries.filter(({ match }) => match === 'exact');
  const alone = own.length < adjustments.entries.length ? compare(filed, value, own, input) : compared;
  const closer = distance(alone).lt(distance(compared)) ? alone : compared;
  if (distance(closer).lte(closer.tolerance ?? 0)) return agreed({ ...cited, ...closer });
  if (!mart.exact) return withheld(base, 'ambiguous_mart_value', looseRow(input, mart.row));
  const hint = scaleHint(subtract(filed, compared.adjustment_total ?? '0'), multiply(value, input.scale));
  if (compared.tolerance === null) return withheld({ ...compared, hint }, 'precision_unknown', unknownPrecision(input));
  return mismatch(fact, { ...compared, hint, reconciliation: 'mismatch' });
}

function uncompared({ table, column, scale }: ReconcileInput): MartSource {
  return {
    table,
    column,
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
  const expected = add(multiply(value, scale), total ?? '0');
  return { adjustment_total: total, expected, difference: subtract(filed, expected), tolerance: toleranceOf(fact) };
}

/** A fact with decimals d stands for the closed interval of 0.5 × 10^-d either side of its value. */
function toleranceOf({ kind }: Fact): string | null {
  const decimals = kind.decimals?.trim() ?? '';
  if (decimals === 'INF') return '0';
  return /^[+-]?\d+$/.test(decimals) ? (toDecimal(`0.5e${-Number(decimals)}`) ?? null) : null;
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

// These gaps name the column and not the fact, so that a million facts of one column give one gap.
function severalMatches({ table, column }: ReconcileInput, mart: MartLookup & { status: 'ambiguous' }): Gap {
  const lines = listed(mart.rows.map(({ line }) => String(line)));
  const cause =
    mart.tables.length > 0 ? `the name fits ${listed(mart.tables)}` : `lines ${lines} give different values`;
  const message = `No mart value can be chosen from ${mart.rows[0]?.member}: ${cause}.`;
  return gap('MART_VALUE_AMBIGUOUS', `${table}.${column}`, message, NAME_THE_FACT);
}

function looseRow({ table, column }: ReconcileInput, { member, line }: MartValue): Gap {
  const message = `The mart value in ${member}, line ${line}, differs from a filed value but does not say which fact it is for.`;
  return gap('MART_VALUE_AMBIGUOUS', `${table}.${column}`, message, NAME_THE_FACT);
}

function looseAdjustment({ table, column, adjustments }: ReconcileInput): Gap {
  const lines = adjustments.entries.filter(({ match }) => match === 'partial').map(({ line }) => `line ${line}`);
  const message = `Values cannot be compared, since ${adjustments.member} (${listed(lines)}) gives only part of a fact's address.`;
  const remedy = 'Give the whole cell as it was filed, and a column for each of its keys.';
  return gap('ADJUSTMENT_AMBIGUOUS', `${table}.${column}`, message, remedy);
}

function unknownPrecision({ table, column }: ReconcileInput): Gap {
  const message = 'A filed value differs from its mart value, and its accuracy (decimals) is not known.';
  const remedy = 'Supply the taxonomy, which says which accuracy applies to each datapoint.';
  return gap('MART_PRECISION_UNKNOWN', `${table}.${column}`, message, remedy);
}
