import { toDecimal } from '../../base/decimal.js';
import { WITHHELD } from '../../format/withheld.js';

/** A number of five digits or more, grouped or not. Shorter ones are years, codes and counts. */
const AMOUNT = /(?<![\w.])(?=(?:[,.]?\d){5})\d+(?:,\d{3})*(?:\.\d+)?/g;

export const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];

/** Every run of a word's parts, since a check is named by joining a column to other words with underscores. */
function runsOf(word: string): string[] {
  const parts = word.split('_').slice(0, 64);
  return parts.flatMap((_, from) => parts.slice(from).map((__, more) => parts.slice(from, from + more + 1).join('_')));
}

/** What belongs to cells that were not asked about. */
export interface Unrelated {
  /** In lower case. */
  columns: ReadonlySet<string>;
  /** Those of them from which a cell is filed. */
  martColumns: ReadonlySet<string>;
  /** The columns that may be named, in lower case. */
  ownColumns: ReadonlySet<string>;
  /** With `rounded`, also an amount that would have been filed as that value. */
  isValue(amount: string, rounded: boolean): boolean;
}

/** A second look at the free text of an allowed field, which may quote another cell. */
export class Screen {
  private readonly unrelated: Unrelated;

  constructor(unrelated: Unrelated) {
    this.unrelated = unrelated;
  }

  isValue(amount: string | null): boolean {
    return amount !== null && this.unrelated.isValue(amount, true);
  }

  isExactValue(amount: string | null): boolean {
    return amount !== null && this.unrelated.isValue(amount, false);
  }

  isOwnColumn(name: string): boolean {
    return this.unrelated.ownColumns.has(name.toLowerCase());
  }

  /** Text that a person wrote. A plain word such as "goodwill" is no column there, unless it follows a table. */
  prose<Text extends string | null>(text: Text): Text | typeof WITHHELD {
    if (text === null) return text;
    const qualified = text.toLowerCase().match(/(?<=\w\.)\w+/g) ?? [];
    const names = [...wordsIn(text).filter((word) => /[\d_]/.test(word)), ...qualified];
    return names.some((name) => this.unrelated.columns.has(name)) || this.quotesValue(text) ? WITHHELD : text;
  }

  /** Text that a tool wrote, in which any word or part of one may be a column. */
  code<Text extends string | null>(text: Text): Text | typeof WITHHELD {
    if (text === null) return text;
    return this.holdsAny(text, this.unrelated.columns) || this.quotesValue(text) ? WITHHELD : text;
  }

  /** Files are named after tables, whose names are often made of the names of source columns. Those do not count. */
  givesAway(fileName: string): boolean {
    const spaced = fileName.replace(/[_-]/g, ' ');
    return this.holdsAny(fileName.replaceAll('-', '_'), this.unrelated.martColumns) || this.quotesValue(spaced);
  }

  private holdsAny(text: string, columns: ReadonlySet<string>): boolean {
    return wordsIn(text).some((word) => this.holdsColumn(word, columns));
  }

  /** `own_funds` within the figure's own `own_funds_requirement` does not count. */
  private holdsColumn(word: string, columns: ReadonlySet<string>): boolean {
    const runs = runsOf(word);
    const own = runs.filter((run) => this.unrelated.ownColumns.has(run));
    const timesIn = (text: string, run: string): number => runsOf(text).filter((one) => one === run).length;
    const isExplained = (run: string): boolean => own.some((name) => timesIn(name, run) >= timesIn(word, run));
    return runs.some((run) => columns.has(run) && !isExplained(run));
  }

  private quotesValue(text: string): boolean {
    const amounts = (text.match(AMOUNT) ?? []).flatMap((number) => toDecimal(number.replaceAll(',', '')) ?? []);
    // Each is asked about, because the first pass notes what to look for in the filing.
    return amounts.filter((amount) => this.unrelated.isValue(amount, false)).length > 0;
  }
}
