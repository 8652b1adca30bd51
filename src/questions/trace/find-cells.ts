import { distinct } from '../../base/collections.js';
import { EvidenceError } from '../../base/errors.js';
import { joined, listed } from '../../base/wording.js';
import { nameOf } from '../../format/address.js';
import { type Cell, coversCell, formatCell, parseCell } from '../../format/cell.js';
import { traitsOf } from '../../format/codes.js';
import type { BundleSummary, DirectoryCell } from '../../format/generated/types.js';
import { MOST_SUGGESTIONS, nearest } from '../nearest.js';

/** With one of these gaps, a fact may lie in a cell that the bundle does not know of. */
const CELLS_IN_DOUBT = ['TAXONOMY_LACKS_TABLE', 'CELL_NOT_VERIFIED'];

export function withLabel(cell: DirectoryCell): string {
  return cell.label ? `${nameOf(cell)} (${cell.label})` : nameOf(cell);
}

/** A filed cell that is the one typed, but for a row or sheet that its table does not number. */
function unnumbered(typed: Cell, cells: readonly DirectoryCell[]): DirectoryCell[] {
  return cells.filter(({ cell }) => {
    const filed = parseCell(cell ?? '');
    return filed && coversCell({ ...typed, row: filed.row && typed.row, sheet: filed.sheet && typed.sheet }, filed);
  });
}

export function refusal(verdict: string, near: readonly DirectoryCell[]): EvidenceError {
  const candidates = distinct(near.map(withLabel));
  const message = joined([verdict, candidates.length > 0 && `Near it: ${listed(candidates)}.`], ' ');
  return new EvidenceError('CELL_NOT_FILED', message, { candidates });
}

/** Why a text names no filed cell. It says "not filed" only where the bundle shows that. */
export function noCellNamed(text: string, cells: readonly DirectoryCell[], { gaps }: BundleSummary): EvidenceError {
  const typed = parseCell(text);
  if (!typed) {
    const near = nearest(text, cells, (cell) =>
      [cell.label, cell.datapoint, cell.concept].flatMap((name) => name ?? []),
    );
    return refusal(`No filed cell, datapoint, concept or label is "${text}".`, near);
  }
  const name = formatCell(typed);
  const open = unnumbered(typed, cells).slice(0, MOST_SUGGESTIONS);
  if (open.length > 0)
    return refusal(
      `${name} numbers a row or sheet that is open or absent in this table. Leave that number out, and give any keys with --where.`,
      open,
    );
  const near = nearest(name, cells, ({ cell }) => (cell ? [cell] : []));
  if (cells.some(({ cell }) => cell === null) || gaps.some(({ code }) => CELLS_IN_DOUBT.includes(code)))
    return refusal(
      `No fact is known to be in ${name}. The bundle's taxonomy does not place every fact in a cell, so ask by datapoint or concept.`,
      near,
    );
  const unknown = gaps.find(({ code }) => traitsOf(code).meaning === null);
  if (unknown)
    return refusal(
      `No fact is known to be in ${name}. The bundle has the gap ${unknown.code}, which this release does not know.`,
      near,
    );
  return refusal(`${name} was not filed.`, near);
}
