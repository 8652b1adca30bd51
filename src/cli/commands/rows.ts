import { EvidenceError } from '../../base/errors.js';
import { grouped } from '../../base/wording.js';
import { onlyTable, rowsQuestion, rowsResult, withRows } from '../../questions/rows/rows.js';
import { rowsJsonLines } from '../../questions/rows/rows-json.js';
import { parseQuery } from '../../questions/trace/where.js';
import type { RowChoice } from '../../recompute/rows/source-rows.js';
import { rowsExport } from '../../views/export/rows-export.js';
import { formatOf, TABLE_FORMATS } from '../../views/export/save-table.js';
import { rowsLines, rowsNotes, SHOWN_ROWS } from '../../views/terminal/rows.js';
import { tuneEngine } from '../../wiring/engine.js';
import { readSettings } from '../../wiring/read-settings.js';
import { withRecomputePorts } from '../../wiring/recomputing.js';
import { type ExportFlags, printExport } from '../export.js';
import { openNamedBundle } from '../named-bundle.js';
import { printLines, printMany, printNote } from '../output.js';

type RowsFlags = ExportFlags & { where?: string[]; table?: string; sample?: string; seed?: string };

const LARGEST_SAMPLE = 100_000;

function choiceOf({ sample, seed }: RowsFlags): RowChoice {
  if (sample === undefined && seed === undefined) return {};
  if (sample === undefined || !seed)
    throw new EvidenceError('USAGE', 'Give --sample and --seed together, such as --sample 25 --seed 2026.');
  const size = Number(sample);
  if (!/^\d+$/.test(sample) || size < 1 || size > LARGEST_SAMPLE)
    throw new EvidenceError('USAGE', `--sample must be a whole number from 1 to ${grouped(LARGEST_SAMPLE)}.`);
  return { sample: { size, seed } };
}

export async function runRows(reference: string, text: string, flags: RowsFlags): Promise<void> {
  tuneEngine();
  const choice = choiceOf(flags);
  if (flags.output !== undefined) formatOf(flags.output, TABLE_FORMATS);
  const query = parseQuery(text, flags.where);
  const question = await rowsQuestion((await openNamedBundle(reference, flags)).bundle, query);
  await withRecomputePorts(await readSettings(flags, process.env), (ports) =>
    withRows(question, ports, async (all) => {
      const rows = flags.table === undefined ? all : onlyTable(all, flags.table);
      if (flags.output !== undefined) {
        await printExport(flags, flags.output, rowsExport(rows, choice));
        // A CSV file has no place for these.
        for (const note of rowsNotes(rows)) printNote(note);
      } else if (flags.json) await printMany(rowsJsonLines(rows, choice), flags);
      else printLines(rowsLines(await rowsResult(rows, { largest: SHOWN_ROWS, ...choice })));
    }),
  );
}
