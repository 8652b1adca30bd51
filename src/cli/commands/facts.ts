import { openBundle } from '../../bundle/open-bundle.js';
import { factsExport } from '../../export/facts-export.js';
import type { FiledFact } from '../../query/stored-answers.js';
import { archiveOf, locateBundle } from '../../wiring/archives.js';
import { readSettings } from '../../wiring/read-settings.js';
import { filedFacts } from '../../workflows/trace.js';
import { printMany } from '../output.js';
import { type ExportFlags, printExport } from '../print/export.js';

function factLine({ cells, datapoint, concept, keys, value, unit, location }: FiledFact): string {
  const name = [
    cells.join(' = ') || (datapoint ?? concept),
    ...Object.entries(keys).map(([key, text]) => `${key}=${text}`),
  ];
  const amount = (value ?? 'nil').replace(/\s+/g, ' ');
  return `${name.join(' ').padEnd(28)}  ${amount.padStart(18)} ${(unit ?? '').padEnd(4)}  ${location.file}:${location.line}`;
}

export async function runFacts(reference: string, flags: ExportFlags): Promise<void> {
  const bundle = await openBundle(await locateBundle(reference, archiveOf(await readSettings(flags, process.env))));
  if (flags.output !== undefined) return printExport(flags, flags.output, factsExport(filedFacts(bundle)));
  async function* lines(): AsyncIterable<string> {
    for await (const fact of filedFacts(bundle)) yield flags.json ? JSON.stringify(fact) : factLine(fact);
  }
  await printMany(lines(), flags);
}
