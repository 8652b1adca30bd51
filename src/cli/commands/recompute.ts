import { recomputeBundle } from '../../questions/recompute/recompute-bundle.js';
import { parseQuery } from '../../questions/trace/where.js';
import { isReproduced, recomputeLines } from '../../views/terminal/recomputation.js';
import { tuneEngine } from '../../wiring/engine.js';
import { readSettings } from '../../wiring/read-settings.js';
import { withRecomputePorts } from '../../wiring/recomputing.js';
import { openNamedBundle } from '../named-bundle.js';
import type { Flags } from '../options.js';
import { printResult } from '../output.js';

export async function runRecompute(
  reference: string,
  text: string,
  flags: Flags & { where?: string[] },
): Promise<void> {
  tuneEngine();
  const query = text ? parseQuery(text, flags.where) : undefined;
  const { bundle } = await openNamedBundle(reference, flags);
  const settings = await readSettings(flags, process.env);
  const result = await withRecomputePorts(settings, (ports) => recomputeBundle(bundle, query, ports));
  printResult(flags, result, recomputeLines);
  process.exitCode = result.cells.length > 0 && result.cells.every(isReproduced) ? 0 : 1;
}
