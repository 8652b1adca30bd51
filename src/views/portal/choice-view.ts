import { counted, joined, keyPairs } from '../../base/wording.js';
import type { Keys } from '../../format/generated/types.js';
import { link } from './link.js';

/** One fact of a bundle, as an address names it. */
export interface Figure {
  cell: string;
  where: string[];
}

/** The line tells duplicates apart. */
export function figureOf(cell: string, keys: Keys, line: number): Figure {
  return { cell, where: keyPairs({ line: String(line), ...keys }) };
}

export const figureKey = ({ cell, where }: Figure): string => JSON.stringify([cell, ...where]);

const figureName = ({ cell, where }: Figure): string =>
  joined([cell, joined(where.filter((pair) => !pair.startsWith('line=')))], ' · ');

/** What a page shows of the figures chosen for a reply. Each of its buttons leads back to the page's `address`. */
export class ChoiceView {
  private readonly bundle: string;
  private readonly figures: readonly Figure[];
  private readonly keys: Set<string>;
  private readonly address: string;

  constructor(bundle: string, figures: readonly Figure[], address: string) {
    this.bundle = bundle;
    this.figures = figures;
    this.keys = new Set(figures.map(figureKey));
    this.address = address;
  }

  /** For `portal/choose`. `place` is the id of the button, to which the page returns. */
  button(figure: Figure, place: string) {
    const chosen = this.keys.has(figureKey(figure));
    const query = { bundle: this.bundle, ...figure, back: `${this.address}#${place}` };
    return { chosen, place, name: figureName(figure), action: link(chosen ? '/reply/remove' : '/reply/add', query) };
  }

  /** For `portal/choice`. */
  panel() {
    const { bundle, figures, address } = this;
    return {
      bundle,
      count: `${counted(figures.length, 'figure')} chosen for a reply`,
      figures: figures.map((figure) => ({
        ...this.button(figure, 'chosen'),
        href: link('/trace', { bundle, ...figure }),
      })),
      clearAction: link('/reply/remove', { bundle, back: address }),
    };
  }
}
