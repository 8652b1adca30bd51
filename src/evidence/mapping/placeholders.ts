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

/** A text as its plain stretches, with the name of a placeholder between each two. */
interface Pieces {
  plain: string[];
  names: string[];
  keys: string[];
}

/** A few texts are asked about for every fact. */
const PIECES = new Map<string, Pieces>();

function piecesOf(text: string): Pieces {
  return remembered(PIECES, text, () => {
    const all = text.split(PLACEHOLDER);
    const names = all.filter((_, at) => at % 2 === 1).map((name) => name.trim());
    const keys = names.filter((name) => !CODE_PLACEHOLDERS.includes(name));
    return { plain: all.filter((_, at) => at % 2 === 0), names, keys };
  });
}

export function placeholdersIn(text: string): readonly string[] {
  return text.includes('{') ? piecesOf(text).names : [];
}

/** The keys, such as `qINC`, that a text has placeholders for. */
export function keysIn(text: string): readonly string[] {
  return text.includes('{') ? piecesOf(text).keys : [];
}

/** The texts of an entry in which placeholders work. */
export function textsOf({ table, column, where }: Pick<MappingEntry, 'table' | 'column' | 'where'>): string[] {
  return [table, column, ...Object.values(where)];
}

/** The first placeholder of an entry that only the taxonomy could fill for facts of this kind. */
export function unknownPlaceholder(entry: MappingEntry, { cell, datapoint }: FactKind): string | undefined {
  if (cell && datapoint) return undefined;
  const isUnknown = (name: string) => (name === 'datapoint' ? !datapoint : OF_THE_CELL.has(name) && !cell);
  return textsOf(entry).flatMap(placeholdersIn).find(isUnknown);
}

/** Fills in a text for the facts of one kind. A part or a key that a fact does not have is empty. */
export function placeholderFiller(kind: FactKind): (text: string, keys: Keys) => string {
  const cell = parseCell(kind.cell ?? '');
  const filedValue = (name: string, keys: Keys): string | null | undefined => {
    if (name === 'datapoint') return kind.datapoint;
    if (OF_THE_CELL.has(name)) return cell && OF_THE_CELL.get(name)?.(cell);
    return [keys, kind.dimensions].find((values) => Object.hasOwn(values, name))?.[name];
  };
  return (text, keys) => {
    if (!text.includes('{')) return text;
    const { plain, names } = piecesOf(text);
    return names.reduce((start, name, at) => start + (filedValue(name, keys) ?? '') + plain[at + 1], plain[0] ?? '');
  };
}
