import { localName } from '../../base/names.js';
import { cellKey, coversCell, parseCell } from '../../format/cell.js';
import type { DirectoryCell } from '../../format/generated/types.js';
import { folded } from '../nearest.js';

/** The filed cells that a text names: as a cell, else as a datapoint or concept, else as the mapping's label. */
export function cellsNamed(text: string, cells: readonly DirectoryCell[]): DirectoryCell[] {
  const typed = folded(text);
  const pattern = parseCell(text);
  const tests: ((cell: DirectoryCell) => boolean)[] = [
    ({ address }) => pattern !== undefined && address === cellKey(pattern),
    ({ cell }) => {
      const filed = pattern && parseCell(cell ?? '');
      return pattern !== undefined && filed !== undefined && coversCell(pattern, filed);
    },
    ({ datapoint, concept }) => datapoint === text || concept === text || localName(concept ?? '') === text,
    ({ datapoint, concept }) =>
      [datapoint, concept, localName(concept ?? '')].some((name) => name && folded(name) === typed),
    ({ concept }) => /^[\w.]+:\w+$/.test(text) && localName(concept ?? '') === localName(text),
    ({ label, label_from_names }) => label !== null && !label_from_names && folded(label) === typed,
  ];
  for (const test of tests) {
    const found = typed ? cells.filter(test) : [];
    if (found.length > 0) return found;
  }
  return [];
}
