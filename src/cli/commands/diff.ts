import type { DiffStream } from '../../questions/diff/comparison.js';
import { streamDiff } from '../../questions/diff/diff.js';
import { diffExport } from '../../views/export/diff-export.js';
import { diffLines } from '../../views/terminal/diff.js';
import { readSettings } from '../../wiring/read-settings.js';
import { type ExportFlags, printExport } from '../export.js';
import { openNamedBundle } from '../named-bundle.js';
import { printLines, printMany } from '../output.js';

/** One JSON document, a change a line, which is never held whole. */
async function* jsonLines({ before, after, changes, rest }: DiffStream): AsyncIterable<string> {
  yield `${JSON.stringify({ before, after }, null, 2).slice(0, -2)},\n  "changes": [`;
  let waiting: string | undefined;
  for await (const change of changes) {
    if (waiting) yield `${waiting},`;
    waiting = `    ${JSON.stringify(change)}`;
  }
  if (waiting) yield waiting;
  yield `  ],${JSON.stringify(rest(), null, 2).slice(1)}`;
}

async function printDiff(diff: DiffStream, flags: ExportFlags, hasRows: boolean): Promise<void> {
  if (flags.output !== undefined)
    await printExport(flags, flags.output, diffExport(diff, hasRows), () => diff.rest().gaps);
  else if (flags.json) await printMany(jsonLines(diff), flags);
  else printLines(await diffLines(diff));
}

export async function runDiff(before: string, after: string, flags: ExportFlags & { cell?: string[] }): Promise<void> {
  const first = await openNamedBundle(before, flags);
  const second = await openNamedBundle(after, flags);
  const diff = await streamDiff(first.bundle, second.bundle, flags.cell);
  const settings = await readSettings(flags, process.env);
  if (!flags.cell || !settings.annex) return printDiff(diff, flags, false);
  const { withRecomputePorts } = await import('../../wiring/recomputing.js');
  const { withMovedRows } = await import('../../questions/rows/moved-rows.js');
  await withRecomputePorts(settings, (ports) => {
    const changes = withMovedRows(diff.changes, [first.bundle, second.bundle], ports);
    return printDiff({ ...diff, changes }, flags, true);
  });
}
