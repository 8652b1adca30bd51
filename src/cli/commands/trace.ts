import { parseQuery } from '../../query/where.js';
import { traceCell } from '../../workflows/trace.js';
import { openNamedBundle } from '../named-bundle.js';
import type { Flags } from '../options.js';
import { printResult } from '../output.js';
import { responseLines } from '../print/response.js';

export async function runTrace(reference: string, text: string, flags: Flags & { where?: string[] }): Promise<void> {
  const query = parseQuery(text, flags.where);
  const { bundle, archive } = await openNamedBundle(reference, flags);
  printResult(flags, await traceCell(bundle, query, archive), responseLines);
}
