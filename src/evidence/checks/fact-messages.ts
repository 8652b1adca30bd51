import { addTo, distinct } from '../../base/collections.js';
import { localName } from '../../base/names.js';
import { parseCell } from '../../format/cell.js';
import type { Check } from '../../format/generated/types.js';
import { fileOf, type LogEntry, type LogRef } from './arelle-log.js';

export interface FactPlace {
  /** The fact's file inside the filing, or the filing itself. */
  file: string;
  line: number | null;
  cell: string | null;
  concept: string | null;
}

interface Pointer {
  ref: LogRef;
  /** The column of an xBRL-CSV table; null in XML. */
  column: string | null;
  check: Check;
}

/** The validator's messages by the place in the filing that they point at. */
export type FactMessages = Map<string, Pointer[]>;

/** `#tC_01-00.r_2.factValue`: the table, the data row from 1, and the column. */
const CSV_FACT = /#t([\w-]+)\.r_(\d{1,9})\.([\w-]+)$/;
// No fact has a line to itself before the third, and libxml2 may stop counting at 65535.
const isTelling = (line: number) => line > 2 && line !== 65_535;

const tableKey = (name: string) => parseCell(name)?.table ?? name.toLowerCase();

export function indexFactMessages(messages: Iterable<[Check, LogEntry[]]>): FactMessages {
  const index: FactMessages = new Map();
  for (const [rule, entries] of messages) {
    for (const { text, refs } of entries) {
      const check = { ...rule, message: text };
      for (const ref of refs) {
        const [, table, row, column = null] = CSV_FACT.exec(ref.href) ?? [];
        if (table) addTo(index, `csv\0${tableKey(table)}\0${Number(row) + 1}`, { ref, column, check });
        else if (ref.line !== null && isTelling(ref.line))
          addTo(index, `xml\0${fileOf(ref.href)}\0${ref.line}`, { ref, column, check });
      }
    }
  }
  return index;
}

function inColumn(column: string | null, cell: string | null): boolean {
  if (column === null || column === 'factValue') return true;
  return Number(/^c(\d+)$/.exec(column)?.[1]) === Number(parseCell(cell ?? '')?.column);
}

/** The messages that point at one fact, each as its rule's check. Empty where the log cannot tell. */
export function checksAtFact(
  { factMessages }: { factMessages: FactMessages },
  { file, line, cell, concept }: FactPlace,
): Check[] {
  if (factMessages.size === 0) return [];
  const name = fileOf(file);
  const isCsv = /\.csv$/i.test(name);
  const pointers =
    factMessages.get(isCsv ? `csv\0${tableKey(name.slice(0, -4))}\0${line}` : `xml\0${name}\0${line}`) ?? [];
  const fitting = pointers.filter(
    ({ ref, column }) =>
      inColumn(column, cell) && (!ref.concept || !concept || localName(ref.concept) === localName(concept)),
  );
  const elements = new Set(fitting.flatMap(({ ref }) => ref.href.split('#')[1] ?? []));
  return elements.size > 1 ? [] : distinct(fitting.map(({ check }) => check));
}
