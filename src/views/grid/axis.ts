import { remembered } from '../../base/collections.js';
import { joined } from '../../base/wording.js';
import type { Keys } from '../../format/generated/types.js';
import { type Header, headerAt } from '../../format/template-names.js';

/** One key of an open row, column or sheet, in words. */
export interface KeyText {
  /** "Currency", or the key itself where the taxonomy does not name it. */
  name: string;
  /** "US Dollar", or the value as filed. */
  text: string;
}

/** A row, column or sheet of a grid. */
export interface Line {
  /** Differs from that of every other line of its axis, and is the same in every bundle. */
  id: string;
  code: string | null;
  label: string | null;
  /** The labels of its ancestors, outermost first. Its length is the indentation. */
  path: string[];
  /** A heading, under which no fact can be filed. */
  abstract: boolean;
  keys: KeyText[];
}

/** Where a fact stands on one axis. */
export interface Coordinate {
  code: string | undefined;
  /** The label to use if the taxonomy has none. */
  label?: string | null;
  keys: Keys;
}

/** Of an axis on which a fact has no key, as most have on two of the three. */
export const NO_KEYS: Keys = {};

/** Beyond this, the empty lines of many sets of keys would bury the filed ones. */
const MOST_WHOLE_LINES = 5000;

const byText = new Intl.Collator('en', { numeric: true }).compare;

/** `0010` and `10` are one code. A datapoint, which stands in for a row, is left as it is. */
const plainCode = (code: string | null | undefined): string => (code ?? '').replace(/^0+(?=\d)/, '');

export const lineText = ({ code, label, keys }: Line): string =>
  joined([joined([code, label], ' '), ...keys.map(({ name, text }) => `${name}: ${text}`)], ' · ');

/** The lines of one axis: the taxonomy's headers, once for each set of keys that was filed. */
export class Axis {
  private readonly headers: readonly Header[];
  private readonly wordKeys: (keys: Keys) => KeyText[];
  /** The lines that hold a fact, by their keys and then by their code. */
  private readonly filled = new Map<string, Map<string, Line>>();

  constructor(headers: readonly Header[], wordKeys: (keys: Keys) => KeyText[]) {
    this.headers = headers;
    this.wordKeys = wordKeys;
  }

  lineAt({ code, label, keys }: Coordinate): Line {
    const keysId = keys === NO_KEYS ? '' : new URLSearchParams(keys).toString();
    const lines = remembered(this.filled, keysId, () => new Map<string, Line>());
    return remembered(lines, plainCode(code), () => {
      const header = headerAt(this.headers, code);
      return {
        id: joined([plainCode(code), keysId], '&'),
        code: header?.code ?? code ?? null,
        label: header?.label ?? label ?? null,
        path: header?.path ?? [],
        abstract: false,
        keys: this.wordKeys(keys),
      };
    });
  }

  /** In the taxonomy's order, and then those that it lacks. `whole` adds its headings and its empty lines. */
  lines(whole: boolean): Line[] {
    const keySets = [...this.filled].sort(([a], [b]) => byText(a, b));
    const withEmpty = whole && keySets.length * this.headers.length <= MOST_WHOLE_LINES;
    return keySets.flatMap(([keysId, filled]) => {
      const keys = [...filled.values()][0]?.keys ?? [];
      const left = new Map(filled);
      const printed = this.headers.flatMap(({ code, label, path, abstract }, at): Line[] => {
        const line = abstract || code === null ? undefined : left.get(plainCode(code));
        if (!line) return withEmpty ? [{ id: `empty ${at} ${keysId}`, code, label, path, abstract, keys }] : [];
        left.delete(plainCode(code));
        return [line];
      });
      return [...printed, ...[...left.values()].sort((a, b) => byText(a.id, b.id))];
    });
  }
}
