import { errorKeyOf, failureOf } from '../../archive/damage.js';
import type { Impact } from '../../format/generated/types.js';
import { type ImpactQuery, impactOf, impactWithin } from '../../questions/impact/impact.js';
import { impactExport } from '../../views/export/impact-export.js';
import { impactLines } from '../../views/terminal/impact.js';
import { existingArchive } from '../../wiring/archives.js';
import { readSettings } from '../../wiring/read-settings.js';
import { type ExportFlags, printExport } from '../export.js';
import { openNamedBundle } from '../named-bundle.js';
import { printFailure, printResult, showProgress } from '../output.js';
import { unreadLines } from '../unread-lines.js';

type ImpactFlags = ExportFlags & Omit<ImpactQuery, 'table'> & { bundle?: string };

async function ask(query: ImpactQuery, flags: ImpactFlags): Promise<Impact> {
  if (flags.bundle === undefined) return impactOf(existingArchive(await readSettings(flags, process.env)), query);
  const { bundle, archive } = await openNamedBundle(flags.bundle, flags);
  return impactWithin(bundle, query, archive);
}

export async function runImpact(table: string, flags: ImpactFlags): Promise<void> {
  showProgress('Searching');
  const impact = await ask({ ...flags, table }, flags);
  const { problems = [], gaps } = impact;
  const failure = failureOf(problems);
  const lines = () => [...unreadLines(problems), ...impactLines(impact)];
  if (flags.output === undefined) printResult(flags, { ...impact, ...errorKeyOf(failure) }, lines);
  else await printExport(flags, flags.output, impactExport(impact), () => [...problems, ...gaps]);
  // A script must not take a mistyped name for a table on which nothing depends.
  if (impact.dataset === null && impact.bundles.length === 0) process.exitCode = 1;
  if (failure) printFailure(failure);
}
