import { remembered } from '../../base/collections.js';
import { toDecimal } from '../../base/decimal.js';
import { compareText } from '../../base/json.js';
import { requireWithin } from '../../base/limits.js';
import { localName } from '../../base/names.js';
import type { Keys, TaxonomyCell, TaxonomyTable } from '../../format/generated/types.js';
import { fixedDimensions, openDimensions } from '../taxonomy/taxonomy-extract.js';
import { type RowHandler, readCsvRows } from './csv-rows.js';
import { DecimalsSuffixes } from './decimals-suffix.js';
import { type FactSink, type Placement, unreadable } from './filing.js';
import type { ZipMember } from './zip-file.js';

interface CsvTable {
  member: ZipMember;
  file: string;
  place: string;
  table: TaxonomyTable | undefined;
  parameters: Map<string, string>;
}

type KeyColumns = [name: string, column: number][];

/** Reads one fact from a row. */
type FactReader = (row: string[], line: number) => void;

const CURRENCY = /^(?:iso4217:)?([A-Z]{3})$/;
const LAYOUT_COLUMNS = ['datapoint', 'factvalue', 'unit'];

function keysOf(columns: KeyColumns, row: string[]): Keys {
  const keys: Keys = {};
  for (const [name, column] of columns) {
    const value = row[column];
    if (value && value !== '#none') keys[name] = filedValue(value) ?? '';
  }
  return keys;
}

function sortedKeys(columns: KeyColumns): KeyColumns {
  // Assigning to `__proto__` would drop the key without a word.
  return columns
    .map(([name, column]): [string, number] => [name === '__proto__' ? `${name} ` : name, column])
    .sort(([a], [b]) => compareText(a, b));
}

function filedValue(text: string): string | null {
  if (!text.startsWith('#')) return text;
  if (text === '#nil') return null;
  return text === '#empty' ? '' : text.replace(/^##/, '#');
}

class TableReader {
  facts = 0;
  keysUnknown = false;
  readonly suffixes = new DecimalsSuffixes();
  private header: string[] = [];
  private readonly source: CsvTable;
  private readonly sink: FactSink;

  constructor(source: CsvTable, sink: FactSink) {
    this.source = source;
    this.sink = sink;
  }

  start(header: string[]): RowHandler {
    this.header = header;
    const twice = header.find((name, column) => name && this.columnOf(name) !== column);
    if (twice) throw unreadable(`${this.source.place}, line 1`, `the header names ${twice} twice`);
    const [datapoint, value] = [this.columnOf('datapoint'), this.columnOf('factValue')];
    if (datapoint >= 0 && value >= 0) return this.rowPerFact(datapoint, value);
    if (
      datapoint >= 0 ||
      value >= 0 ||
      this.source.table?.cells.some((cell) => cell.datapoint) ||
      /[;\t]/.test(header[0] ?? '')
    )
      throw unreadable(`${this.source.place}, line 1`, 'the header must name datapoint and factValue, with commas');
    return this.columnPerFact();
  }

  private columnOf(name: string): number {
    return this.header.findIndex((candidate) => candidate.toLowerCase() === name.toLowerCase());
  }

  private rowPerFact(datapointColumn: number, valueColumn: number): RowHandler {
    const cells = new Map(this.source.table?.cells.map((cell) => [cell.datapoint, cell]));
    const others = this.header.flatMap(
      (name, column): KeyColumns => (!name || LAYOUT_COLUMNS.includes(name.toLowerCase()) ? [] : [[name, column]]),
    );
    const keyColumns = sortedKeys(others);
    const readers = new Map<string, FactReader>();
    return (row, line) => {
      const datapoint = row[datapointColumn] ?? '';
      // With a field left out, the value may have slid into a key's column.
      if (row.length <= valueColumn && row.some((field, column) => field && column !== datapointColumn))
        throw unreadable(`${this.source.place}, line ${line}`, 'the row ends before its factValue');
      let read = readers.get(datapoint);
      if (!read) {
        if (!row[valueColumn]) return;
        if (!datapoint.trim()) throw unreadable(`${this.source.place}, line ${line}`, 'a value has no datapoint');
        const cell = cells.get(datapoint.trim());
        const unplaced = this.unplaced(datapoint.trim(), valueColumn, (fields) => keysOf(keyColumns, fields));
        read = cell ? this.placedIfKeysFit(cell, valueColumn, keyColumns, unplaced) : unplaced;
        readers.set(datapoint, read);
        requireWithin('factKinds', readers.size, this.source.place);
      }
      read(row, line);
    };
  }

  /** A key that the cell does not have makes it another fact, as in XML. Dropping the key would merge rows. */
  private placedIfKeysFit(cell: TaxonomyCell, column: number, keys: KeyColumns, otherwise: FactReader): FactReader {
    const known = openDimensions(cell).map(([, from]) => this.columnOf(from));
    const foreign = keys.filter(([, position]) => !known.includes(position));
    const placed = this.placed(cell, column);
    if (foreign.length === 0) return placed;
    return (row, line) => (foreign.some(([, position]) => row[position]) ? otherwise : placed)(row, line);
  }

  private columnPerFact(): RowHandler {
    const cells = this.source.table?.cells ?? [];
    const keys = new Set(cells.flatMap((cell) => openDimensions(cell).map(([, column]) => column.toLowerCase())));
    const stem = this.source.file.replace(/^.*\/|\.csv$/gi, '').toLowerCase();
    this.keysUnknown = !this.source.table;
    const readers = this.header.flatMap((name, column) => {
      const cell = cells.find((candidate) => candidate.column.toLowerCase() === name.toLowerCase());
      if (cell) return [this.placed(cell, column)];
      if (keys.has(name.toLowerCase())) return [];
      return [this.unplaced(`${stem}/${name}`, column, (_, line) => ({ line: String(line) }))];
    });
    return (row, line) => {
      for (const read of readers) read(row, line);
    };
  }

  private unplaced(datapoint: string, column: number, keys: (row: string[], line: number) => Keys): FactReader {
    const unitColumn = this.columnOf('datapoint') < 0 ? -1 : this.columnOf('unit');
    const byUnit = new Map<string | null, Placement>();
    const placement = (row: string[]): Placement => {
      // A row may state its currency beside a text too, which that does not make an amount.
      const currency = CURRENCY.exec(row[unitColumn] ?? '')?.[1];
      const unit = currency && toDecimal(row[column] ?? '') !== undefined ? currency : null;
      return remembered(byUnit, unit, () => ({
        kind: { cell: null, datapoint, concept: null, dimensions: {}, unit, decimals: null },
        cells: [],
        file: this.source.file,
      }));
    };
    return this.reader(column, placement, keys);
  }

  private placed(cell: TaxonomyCell, column: number): FactReader {
    const keyColumns = sortedKeys(openDimensions(cell).map(([name, from]) => [localName(name), this.columnOf(from)]));
    const unitColumn = cell.unit?.startsWith('$') ? this.columnOf(cell.unit.slice(1)) : -1;
    const byUnit = new Map<string | null, Placement>();
    const placement = (row: string[]): Placement => {
      const unit = unitColumn < 0 ? this.parameter(cell.unit) : row[unitColumn] || null;
      let found = byUnit.get(unit);
      if (!found) {
        const kind = {
          cell: cell.cell,
          datapoint: cell.datapoint,
          concept: cell.concept,
          dimensions: fixedDimensions(cell),
          unit: unit === null ? (cell.decimals && !cell.unit ? 'pure' : null) : localName(unit),
          decimals: this.parameter(cell.decimals)?.replace('#none', 'INF') ?? null,
        };
        found = { kind, cells: cell.cell ? [cell.cell] : [], file: this.source.file };
        byUnit.set(unit, found);
      }
      return found;
    };
    return this.reader(column, placement, (row) => keysOf(keyColumns, row), Boolean(cell.decimals || cell.unit));
  }

  private parameter(text: string | null): string | null {
    return text?.startsWith('$') ? this.source.parameters.get(text.slice(1)) || null : text;
  }

  private reader(
    column: number,
    placement: (row: string[]) => Placement,
    keys: (row: string[], line: number) => Keys,
    numeric?: boolean,
  ): FactReader {
    return (row, line) => {
      const text = row[column];
      if (!text || text === '#none') return;
      requireWithin('facts', ++this.facts, this.source.place);
      const usual = placement(row);
      const suffixed = this.suffixes.read(text, usual, numeric, line);
      this.sink.add(suffixed?.placement ?? usual, keys(row, line), suffixed?.value ?? filedValue(text), line);
    };
  }
}

/** Reads the facts of one table file, in either layout: a row per fact, or a column per fact. */
export async function readCsvTable(
  source: CsvTable,
  sink: FactSink,
): Promise<Pick<TableReader, 'facts' | 'keysUnknown' | 'suffixes'>> {
  const reader = new TableReader(source, sink);
  await readCsvRows(source.member, source.place, (header) => reader.start(header));
  return reader;
}
