import { openBundle } from '../../bundle/open-bundle.js';
import { parseQuery } from '../../query/where.js';
import { archiveOf, locateBundle } from '../../wiring/archives.js';
import { readSettings } from '../../wiring/read-settings.js';
import { traceCell } from '../../workflows/trace.js';
import type { Flags } from '../options.js';
import { printResult } from '../output.js';
import { responseLines } from '../print/response.js';

export async function runTrace(reference: string, text: string, flags: Flags & { where?: string[] }): Promise<void> {
  const query = parseQuery(text, flags.where);
  const archive = archiveOf(await readSettings(flags, process.env));
  const bundle = await openBundle(await locateBundle(reference, archive));
  printResult(flags, await traceCell(bundle, query, archive), responseLines);
}
