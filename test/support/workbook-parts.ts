import { buffer } from 'node:stream/consumers';
import { fileRanges } from '../../src/bundle/file-ranges.js';
import { nodeRuntime } from '../../src/bundle/node-runtime.js';
import { readZip } from '../../src/bundle/zip-entries.js';

/** The XML parts of a workbook, by their paths. */
export async function workbookParts(file: string): Promise<Record<string, string>> {
  const parts: Record<string, string> = {};
  for (const entry of await readZip(fileRanges(file), nodeRuntime))
    parts[entry.path] = String(await buffer(entry.chunks()));
  return parts;
}
