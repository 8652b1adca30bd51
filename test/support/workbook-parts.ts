import { fileRanges } from '../../src/bundle/file-ranges.js';
import { joined } from '../../src/bundle/kept-tail.js';
import { readZip } from '../../src/bundle/zip-directory.js';

/** The XML parts of a workbook, by their paths. */
export async function workbookParts(file: string): Promise<Record<string, string>> {
  const parts: Record<string, string> = {};
  for (const entry of await readZip(fileRanges(file))) parts[entry.path] = String(await joined(entry.chunks()));
  return parts;
}
