import Big from 'big.js';
import { distinct, groupsOf } from '../../base/collections.js';
import { add, subtract, toDecimal } from '../../base/decimal.js';
import { joined, present } from '../../base/wording.js';
import type { Fact } from '../../format/fact.js';
import type { ReconciliationEntry } from '../../format/generated/types.js';
import type { RowMatch } from '../fact-rows.js';
import { toleranceOf } from '../marts/reconcile.js';
import { otherCurrency } from '../row-scope.js';
import { slipHint } from './hints.js';
import { againstKey, contentOf, type ReconciliationRow } from './reconciliations.js';

type Match = RowMatch<ReconciliationRow>;

/** A reconciliation, and the lines that only repeat one of its own. */
export interface Compared {
  entry: ReconciliationEntry;
  repeatedLines: number[];
}

function uncompared(matches: Match[], amount: string | null, member: string): Compared {
  const rows = matches.map(({ row }) => row);
  // Of rows that say the same, one that names its reviewer is kept.
  const kept = [...groupsOf(rows, contentOf).values()].flatMap(
    (same) => same.find(({ reviewer }) => reviewer) ?? same.slice(0, 1),
  );
  const items = kept.map(({ explained, explanation, reviewer, line }) => ({ explained, explanation, reviewer, line }));
  const counted = new Set(items.map(({ line }) => line));
  const textOf = (key: 'explanation' | 'reviewer', separator: string) =>
    joined(distinct(present(...items.map((item) => item[key]))), separator) || null;
  const entry: ReconciliationEntry = {
    against: rows[0]?.against ?? '',
    amount,
    difference: null,
    explained: items.reduce((sum, { explained }) => add(sum, explained ?? '0'), '0'),
    unexplained: null,
    explanation: textOf('explanation', '; '),
    reviewer: textOf('reviewer', ', '),
    outcome: 'not_comparable',
    reason: null,
    tolerance: null,
    hint: null,
    cell: rows[0]?.target.text ?? '',
    keys: matches[0]?.keys ?? {},
    items,
    member,
  };
  return { entry, repeatedLines: rows.flatMap(({ line }) => (counted.has(line) ? [] : line)) };
}

function judged(entry: ReconciliationEntry, fact: Fact, currencies: string[]): ReconciliationEntry {
  const { amount, explained } = entry;
  const filed = toDecimal(fact.value ?? '');
  const currency = otherCurrency(currencies, fact.kind.unit);
  if (amount === null) return { ...entry, reason: 'no_amount' };
  if (filed === undefined) return { ...entry, reason: 'fact_not_numeric' };
  if (currency) return { ...entry, currency, reason: 'other_currency' };

  const difference = subtract(filed, amount);
  const unexplained = subtract(difference, explained);
  const tolerance = toleranceOf(fact);
  const isSmall = (value: string): boolean => new Big(value).abs().lte(tolerance ?? 0);
  const compared = { ...entry, difference, unexplained, tolerance };
  if (isSmall(unexplained)) return { ...compared, outcome: isSmall(difference) ? 'agrees' : 'explained' };
  const hint = slipHint({ filed, amount, explained }, isSmall);
  if (tolerance === null) return { ...compared, hint, reason: 'precision_unknown' };
  return { ...compared, hint, outcome: 'unexplained' };
}

/** The reconciliation that the rows with one `against` make. Rows that give different amounts are not added up. */
function comparedWith(matches: Match[], fact: Fact, member: string): Compared[] {
  const amounts = distinct(matches.flatMap(({ row }) => row.amount ?? []));
  if (amounts.length > 1)
    return [...groupsOf(matches, ({ row }) => row.amount)].map(([amount, own]) => {
      const { entry, repeatedLines } = uncompared(own, amount, member);
      return { entry: { ...entry, reason: 'several_amounts' }, repeatedLines };
    });
  const { entry, repeatedLines } = uncompared(matches, amounts[0] ?? null, member);
  if (matches.some(({ exact }) => !exact)) return [{ entry: { ...entry, reason: 'partial_address' }, repeatedLines }];
  const currencies = matches.flatMap(({ row }) => row.currencies);
  return [{ entry: judged(entry, fact, currencies), repeatedLines }];
}

/** Compares a filed value with each amount that the table gives for it, in exact decimals and in the table's order. */
export function compareFact(fact: Fact, matches: Match[], member: string): Compared[] {
  const inOrder = matches.toSorted((a, b) => a.row.line - b.row.line);
  // A row that may mean another fact must not spoil one that surely means this one.
  const groups = groupsOf(inOrder, ({ row, exact }) => `${exact} ${againstKey(row)}`);
  return [...groups.values()].flatMap((own) => comparedWith(own, fact, member));
}
