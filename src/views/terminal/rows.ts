import type { RowsResult } from '../../format/generated/types.js';
import { figureHead, partsOf, type RowsBehind } from '../../questions/rows/rows.js';
import { cellWithKeys } from '../display.js';
import { figureNotes, rowsParts } from '../sections/source-rows.js';
import { partLines } from './response.js';

/** How many rows of each list the terminal shows. */
export const SHOWN_ROWS = 20;

export function rowsLines(result: RowsResult): string[] {
  return [cellWithKeys(result.cell, result.keys), ...rowsParts(result).flatMap(partLines)];
}

/** What a reader of the saved rows must know too. */
export function rowsNotes(rows: RowsBehind): string[] {
  const differs = rows.head.status === 'differs' ? ['These rows do not give the filed value.'] : [];
  return [...differs, ...partsOf(rows).flatMap(([, figure]) => figureNotes(figureHead(figure)))];
}
