import type { EvidenceError } from '../errors.js';
import type { InputFile } from '../source-file.js';
import { dateOrder, readInstant } from './dates.js';
import { currencyOfHeader, zoneOfHeader } from './headers.js';
import { currencyIn, isFigure, markUses, type NumberContext, readNumber } from './numbers.js';
import type { Reading } from './reading.js';
import { type TextRecord, unreadable } from './records.js';

/** What the rows of one table share. */
export interface Sheet<Column extends string> {
  file: InputFile;
  delimiter: string;
  positions: ReadonlyMap<Column, number>;
  /** The positions of the remaining columns, by their headers as written. */
  others: ReadonlyMap<string, number>;
  headers: readonly string[];
  records: readonly TextRecord[];
  /** What each column's values show about their spelling, worked out when a value first needs it. */
  conventions: Map<string, unknown>;
}

const NO_VALUE = /^(?:null|none|nan|#?n\/?a|\\N)$/i;
const SHOWN_LENGTH = 40;

const shown = (text: string): string => (text.length > SHOWN_LENGTH ? `of ${text.length} characters` : `"${text}"`);

/** Each reader gives undefined for an empty cell or an absent column, and throws INPUT_UNREADABLE rather than guess. */
export class TableRow<Column extends string> {
  readonly line: number;
  readonly #cells: readonly string[];
  readonly #sheet: Sheet<Column>;

  constructor(record: TextRecord, sheet: Sheet<Column>) {
    this.line = record.line;
    this.#cells = record.cells;
    this.#sheet = sheet;
  }

  /** The remaining cells that are not empty, by their headers as written. */
  get others(): Record<string, string> {
    const filled: [string, string][] = [];
    for (const [header, position] of this.#sheet.others) {
      const text = this.#cells[position];
      if (text) filled.push([header, text]);
    }
    return Object.fromEntries(filled);
  }

  /** One of the remaining cells, or an empty text. */
  other(header: string): string {
    return this.#cells[this.#sheet.others.get(header) ?? -1] ?? '';
  }

  /** Whether a cell holds something other than a number, such as a name, a code or a date. */
  holdsWords(column: Column): boolean {
    const text = this.text(column);
    return text !== undefined && !NO_VALUE.test(text) && !isFigure(text);
  }

  /** The currency that an amount, or else its header, names. */
  currency(column: Column): string | undefined {
    return currencyIn(this.text(column) ?? '') ?? currencyOfHeader(this.#header(column));
  }

  text(column: Column): string | undefined {
    const position = this.#sheet.positions.get(column);
    return position === undefined ? undefined : this.#cells[position] || undefined;
  }

  requiredText(column: Column): string {
    const text = this.text(column);
    if (text === undefined) throw this.problem(`${column} is empty. Fill it in, or remove the row`);
    return text;
  }

  /** A plain decimal string, as `toDecimal` gives it. */
  amount(column: Column): string | undefined {
    return this.#read(column, (text) => readNumber(text, this.#numberContext(column, false)));
  }

  count(column: Column): number | undefined {
    return this.#read(column, (text) => {
      const reading = readNumber(text, this.#numberContext(column, true));
      if ('cause' in reading) return reading;
      const whole = /^\d{1,15}$/.test(reading.value) && !text.includes('%');
      return whole ? { value: Number(reading.value) } : { cause: 'is not a count. Write a whole number, 0 or more' };
    });
  }

  /** A UTC time, as `toInstant` gives it. */
  instant(column: Column): string | undefined {
    return this.#read(column, (text) => this.#readInstant(text, column));
  }

  /** A time that only informs. One that cannot be read is null, and `doubt` says why. */
  informingInstant(column: Column): { value: string | null; doubt?: string } {
    const text = this.text(column);
    if (text === undefined || NO_VALUE.test(text)) return { value: null };
    const reading = this.#readInstant(text, column);
    return 'value' in reading ? reading : { value: null, doubt: `${column} ${shown(text)} ${reading.cause}` };
  }

  /** An error that names this row's file and line. `text` gives the cause and the fix, with no final full stop. */
  problem(text: string): EvidenceError {
    return unreadable(this.#sheet.file, this.line, text);
  }

  #read<T>(column: Column, read: (text: string) => Reading<T>): T | undefined {
    const text = this.text(column);
    if (text === undefined || NO_VALUE.test(text)) return undefined;
    const reading = read(text);
    if ('value' in reading) return reading.value;
    throw this.problem(`${column} ${shown(text)} ${reading.cause}`);
  }

  #header(column: Column): string {
    return this.#sheet.headers[this.#sheet.positions.get(column) ?? -1] ?? '';
  }

  #readInstant(text: string, column: Column): Reading<string> {
    return readInstant(text, () => this.#convention('date', column, dateOrder), zoneOfHeader(this.#header(column)));
  }

  #numberContext(column: Column, whole: boolean): NumberContext {
    // Programs write comma-separated files with decimal points, so there `1.425` is a ratio in plain notation.
    const inCommaFile: NumberContext['usual'] = whole ? { ',': 'thousands' } : { '.': 'decimal' };
    return {
      uses: () => this.#convention(whole ? 'count' : 'amount', column, (texts) => markUses(texts, whole)),
      usual: this.#sheet.delimiter === ',' ? inCommaFile : {},
    };
  }

  #convention<T>(subject: string, column: Column, infer: (texts: string[]) => T): T {
    const { conventions, records, positions } = this.#sheet;
    const key = `${subject} ${column}`;
    const position = positions.get(column) ?? -1;
    if (!conventions.has(key)) conventions.set(key, infer(records.map((record) => record.cells[position] ?? '')));
    return conventions.get(key) as T;
  }
}
