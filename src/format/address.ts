import { cellKey, parseCell } from './cell.js';
import type { FactKind } from './fact.js';

/** What facts are sorted and found by: the cell, else the datapoint, else the concept. */
export function addressOf({ cell, datapoint, concept }: Pick<FactKind, 'cell' | 'datapoint' | 'concept'>): string {
  const parsed = parseCell(cell ?? '');
  if (parsed) return cellKey(parsed);
  return datapoint ? `datapoint ${datapoint}` : `concept ${concept}`;
}

/** How people name the facts of one address. */
export function nameOf({ cell, datapoint, concept }: Pick<FactKind, 'cell' | 'datapoint' | 'concept'>): string {
  return cell ?? datapoint ?? concept ?? '';
}
