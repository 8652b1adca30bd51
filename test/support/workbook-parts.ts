import { buffer } from 'node:stream/consumers';
import { decodeXML } from 'entities';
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

/** A workbook's sheets by name, as the writer stores them: numbers as numbers, text as text, empty cells as null. */
export async function workbookSheets(file: string): Promise<Record<string, (string | number | null)[][]>> {
  const parts = await workbookParts(file);
  const texts = (xml: string) => [...xml.matchAll(/<t[^>]*>([^<]*)<\/t>/g)].map(([, text]) => decodeXML(text));
  const shared = texts(parts['xl/sharedStrings.xml']);
  function rowOf(xml: string) {
    const row: (string | number | null)[] = [];
    for (const [, letters, attributes, content] of xml.matchAll(/<c r="([A-Z]+)\d+"([^>]*)>(.*?)<\/c>/gs)) {
      const number = Number(/<v>(.*)<\/v>/.exec(content)?.[1]);
      const column = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0) - 1;
      row[column] = attributes.includes('t="s"') ? shared[number] : (texts(content)[0] ?? number);
    }
    return Array.from(row, (value) => value ?? null);
  }
  const names = parts['xl/workbook.xml'].match(/(?<=<sheet name=")[^"]*/g);
  const rowsOf = (at: number) => parts[`xl/worksheets/sheet${at + 1}.xml`].match(/<row .*?<\/row>/gs).map(rowOf);
  return Object.fromEntries(names.map((name, at) => [name, rowsOf(at)]));
}
