import Big from 'big.js';
import { remembered } from '../../base/collections.js';
import { subtract, toDecimal } from '../../base/decimal.js';
import { compareText } from '../../base/json.js';
import { toleranceOf } from '../../evidence/marts/reconcile.js';
import { addressOf } from '../../format/address.js';
import { type Cell, parseCell } from '../../format/cell.js';
import type { Fact, FactKind } from '../../format/fact.js';

/** A cell of the filing, with its facts: one, or one for each open row or sheet. */
export interface FiledCell extends Cell {
  name: string;
  facts: Fact[];
}

/** In template order. Facts without a cell are left out. */
export function filedCells(facts: readonly Fact[]): FiledCell[] {
  const addresses = new Map<FactKind, string>();
  const cells = new Map<string, FiledCell>();
  for (const fact of facts) {
    const name = fact.kind.cell;
    if (!name) continue;
    const address = remembered(addresses, fact.kind, () => addressOf(fact.kind));
    remembered(cells, address, (): FiledCell => ({ table: name, ...parseCell(name), name, facts: [] })).facts.push(
      fact,
    );
  }
  return [...cells].sort(([a], [b]) => compareText(a, b)).map(([, cell]) => cell);
}

export function amountOf({ kind, value }: Fact): string | undefined {
  return kind.unit === null ? undefined : toDecimal(value ?? '');
}

/** An amount to the given accuracy, by which like amounts are found. Undefined for nought, which shows nothing. */
export function roundedKey(amount: string, decimals: string | null): number | undefined {
  const places = Number(decimals ?? Number.NaN);
  return (Number.isInteger(places) ? Math.round(Number(amount) * 10 ** places) : Number(amount)) || undefined;
}

/** Whether an exported value is the filed one, within the filed accuracy. */
export function agrees(fact: Fact, exported: { amount?: string; text: string }): boolean {
  const filed = amountOf(fact);
  if (filed === undefined) return exported.text === fact.value?.trim();
  if (exported.amount === undefined) return false;
  return filed === exported.amount || new Big(subtract(filed, exported.amount)).abs().lte(toleranceOf(fact) ?? 0);
}
