import { resolve } from 'node:path';
import { counted } from '../base/wording.js';
import type { ExportResult, Notice } from '../format/generated/types.js';
import { type Export, saveTable } from '../views/export/save-table.js';
import { noticeLines } from '../views/terminal/notices.js';
import type { Flags } from './options.js';
import { printResult } from './output.js';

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
