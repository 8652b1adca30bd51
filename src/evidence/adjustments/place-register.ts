import type { FactKind } from '../../format/fact.js';
import { placeRows } from '../fact-rows.js';
import type { AdjustmentRegister } from './adjustments.js';

/** The register in the light of what was filed. One amount entered for two cells of a datapoint counts once. */
export function placeRegister(register: AdjustmentRegister, kinds: readonly FactKind[]): AdjustmentRegister {
  return { ...register, ...placeRows(register, kinds, ({ amount }) => amount) };
}
