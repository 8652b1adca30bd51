import { remembered } from '../../base/collections.js';
import type { Placement } from './filing.js';

const SUFFIXED = /^\s*([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)\s*d\s*(0|-?[1-9]\d*|INF)\s*$/;
// Without the taxonomy, `12345d6` may be an identifier. A minus or a decimal point shows a number.
const SURELY_A_NUMBER = /d\s*-\d\d?\s*$|\./;

/** Reads the decimals that xBRL-CSV lets a number carry, as in `4250000000d-6`, and counts such numbers. */
export class DecimalsSuffixes {
  count = 0;
  firstLine = 0;
  private readonly placements = new Map<Placement, Map<string, Placement>>();

  /** Undefined for a value without one. `numeric` is undefined where no taxonomy says. */
  read(text: string, usual: Placement, numeric: boolean | undefined, line: number) {
    const [, value, decimals] = (text.includes('d') && SUFFIXED.exec(text)) || [];
    if (!value || !decimals || !(numeric ?? SURELY_A_NUMBER.test(text))) return undefined;
    if (this.count++ === 0) this.firstLine = line;
    if (decimals === usual.kind.decimals) return { value, placement: usual };
    const byDecimals = remembered(this.placements, usual, () => new Map<string, Placement>());
    return {
      value,
      placement: remembered(byDecimals, decimals, () => ({ ...usual, kind: { ...usual.kind, decimals } })),
    };
  }
}
