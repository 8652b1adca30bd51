import { resolve } from 'node:path';
import { type Export, saveTable } from '../../export/save-table.js';
import type { ExportResult, Notice } from '../../model/generated/types.js';
import { counted } from '../../model/wording.js';
import type { Flags } from '../options.js';
import { printResult } from '../output.js';
import { noticeLines } from './notices.js';

export type ExportFlags = Flags & { output?: string };

/** Saves a result and says so. Its gaps are printed too, since a CSV file has no place for them. */
export async function printExport(flags: Flags, file: string, table: Export, gaps = (): Notice[] => []): Promise<void> {
  const rows = await saveTable(file, table);
  const result: ExportResult = { path: resolve(file), rows, gaps: gaps() };
  printResult(flags, result, (saved) => [
    `Saved ${counted(rows, 'row')} as ${saved.path}`,
    ...noticeLines('Gaps', saved.gaps),
  ]);
}
