import { joined, keyPairs } from '../../base/wording.js';
import type { FiledFact } from '../../format/generated/types.js';
import { filedFacts } from '../../questions/trace/trace.js';
import { amountParts } from '../../views/amounts.js';
import { factsExport } from '../../views/export/facts-export.js';
import { oneLine } from '../../views/terminal/layout.js';
import { type ExportFlags, printExport } from '../export.js';
import { openNamedBundle } from '../named-bundle.js';
import { printMany } from '../output.js';

function factLine(fact: FiledFact): string {
  const { cells, datapoint, concept, keys, location } = fact;
  const { value, unit } = amountParts(fact.value, fact);
  const name = [cells.join(' = ') || (datapoint ?? concept), ...keyPairs(keys)];
  const amount = oneLine(value);
  const line = `${name.join(' ').padEnd(28)}  ${amount.padStart(18)} ${(unit ?? '').padEnd(4)}  ${location.file}:${location.line}`;
  const members = Object.values(fact.names?.keys ?? {}).map((key) => key.value);
  return joined([line, oneLine(joined([fact.label, ...members], ' · '))], '  ');
}

export async function runFacts(reference: string, flags: ExportFlags): Promise<void> {
  const { bundle } = await openNamedBundle(reference, flags);
  if (flags.output !== undefined) return printExport(flags, flags.output, factsExport(filedFacts(bundle)));
  async function* lines(): AsyncIterable<string> {
    for await (const fact of filedFacts(bundle)) yield flags.json ? JSON.stringify(fact) : factLine(fact);
  }
  await printMany(lines(), flags);
}
