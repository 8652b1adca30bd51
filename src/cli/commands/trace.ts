import { traceCell } from '../../questions/trace/trace.js';
import { parseQuery } from '../../questions/trace/where.js';
import { briefLines } from '../../views/terminal/brief-response.js';
import { responseLines } from '../../views/terminal/response.js';
import { openNamedBundle } from '../named-bundle.js';
import type { Flags } from '../options.js';
import { printResult } from '../output.js';

export async function runTrace(
  reference: string,
  text: string,
  flags: Flags & { where?: string[]; full?: boolean },
): Promise<void> {
  const query = parseQuery(text, flags.where);
  const { bundle, archive } = await openNamedBundle(reference, flags);
  printResult(flags, await traceCell(bundle, query, archive), flags.full ? responseLines : briefLines);
}
