import { remembered } from '../../base/collections.js';
import { type Cell, parseCell, templateOf } from '../../format/cell.js';
import type { FactKind } from '../../format/fact.js';
import type { Keys } from '../../format/generated/types.js';
import type { MappingEntry } from './mapping.js';

const PLACEHOLDER = /\{([^{}]*)\}/g;

const OF_THE_CELL = new Map<string, (cell: Cell) => string>([
  ['template', ({ table }) => templateOf(table)],
  ['table', ({ table }) => table],
  ['row', ({ row }) => row ?? ''],
  ['column', ({ column }) => column ?? ''],
  ['sheet', ({ sheet }) => sheet ?? ''],
]);

/** The placeholders that are not the name of a key. */
export const CODE_PLACEHOLDERS = [...OF_THE_CELL.keys(), 'datapoint'];

/** A few texts are asked about for every fact. */
const FOUND = new Map<string, readonly string[]>();

export function placeholdersIn(text: string): readonly string[] {
  if (!text.includes('{')) return [];
  return remembered(FOUND, text, () => [...text.matchAll(PLACEHOLDER)].map(([, name = '']) => name.trim()));
}

/** The keys, such as `qINC`, that a text has placeholders for. */
export function keysIn(text: string): string[] {
  return placeholdersIn(text).filter((name) => !CODE_PLACEHOLDERS.includes(name));
}

/** The texts of an entry in which placeholders work. */
export function textsOf({ table, column, where }: Pick<MappingEntry, 'table' | 'column' | 'where'>): string[] {
  return [table, column, ...Object.values(where)];
}

/** The first placeholder of an entry that only the taxonomy could fill for facts of this kind. */
export function unknownPlaceholder(entry: MappingEntry, { cell, datapoint }: FactKind): string | undefined {
  const isUnknown = (name: string) => (name === 'datapoint' ? !datapoint : OF_THE_CELL.has(name) && !cell);
  return textsOf(entry).flatMap(placeholdersIn).find(isUnknown);
}

const CELLS = new WeakMap<FactKind, Cell | null>();

/** Fills in a text for the facts of one kind. A part or a key that a fact does not have is empty. */
export function placeholderFiller(kind: FactKind): (text: string, keys: Keys) => string {
  const cell = remembered(CELLS, kind, () => parseCell(kind.cell ?? '') ?? null);
  const filedValue = (name: string, keys: Keys): string | null | undefined => {
    if (name === 'datapoint') return kind.datapoint;
    if (OF_THE_CELL.has(name)) return cell && OF_THE_CELL.get(name)?.(cell);
    return [keys, kind.dimensions].find((values) => Object.hasOwn(values, name))?.[name];
  };
  return (text, keys) =>
    !text.includes('{') ? text : text.replace(PLACEHOLDER, (_, name: string) => filedValue(name.trim(), keys) ?? '');
}
