import { errorKeyOf, failureOf } from '../../archive/damage.js';
import { listSoundSeries, registerRow } from '../../archive/register.js';
import { EvidenceError } from '../../base/errors.js';
import { isDate } from '../../base/time.js';
import type { Register } from '../../format/generated/types.js';
import { moduleText } from '../../format/module-names.js';
import { columnLines } from '../../views/terminal/layout.js';
import { existingArchive } from '../../wiring/archives.js';
import { readSettings } from '../../wiring/read-settings.js';
import type { Flags } from '../options.js';
import { printFailure, printResult } from '../output.js';
import { unreadLines } from '../unread-lines.js';

function registerLines({ bundles, error }: Register): string[] {
  if (bundles.length === 0 && error) return [];
  if (bundles.length === 0) return ['No bundle was found. An entity is named with its scope, as in LEI.CON.'];
  return columnLines([
    ['Entity', 'Module', 'Date', 'Version', 'Kind', 'Status', 'Submission', 'Bundle id'],
    ...bundles.map((row) => [
      row.entity,
      moduleText(row.module),
      row.reference_date,
      `${row.version}${row.current ? ' (current)' : ''}`,
      row.kind,
      row.status,
      row.submission_id,
      row.bundle_id.slice(0, 16),
    ]),
  ]);
}

export async function runList(flags: Flags & { entity?: string; module?: string; date?: string }): Promise<void> {
  if (flags.date !== undefined && !isDate(flags.date))
    throw new EvidenceError('USAGE', `"${flags.date}" is not a date. Write it like 2026-03-31.`);
  const archive = existingArchive(await readSettings(flags, process.env));
  const { entries, problems } = await listSoundSeries(archive, {
    entity: flags.entity,
    module: flags.module,
    referenceDate: flags.date,
  });
  const failure = failureOf(problems);
  const register: Register = { bundles: entries.map(registerRow), problems, ...errorKeyOf(failure) };
  printResult(flags, register, () => [...unreadLines(problems), ...registerLines(register)]);
  if (failure) printFailure(failure);
}
