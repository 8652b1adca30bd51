import { errorKeyOf, failureOf } from '../../archive/damage.js';
import { extractRow, listExtracts } from '../../archive/extracts.js';
import { listSoundSeries, registerRow, requireDate } from '../../archive/register.js';
import { joined, keysText, listed } from '../../base/wording.js';
import type { ExtractRow, Register } from '../../format/generated/types.js';
import { moduleText } from '../../format/module-names.js';
import { columnLines } from '../../views/terminal/layout.js';
import { noticeLines } from '../../views/terminal/notices.js';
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

function extractLines(extracts: readonly ExtractRow[]): string[] {
  if (extracts.length === 0) return [];
  const rows = extracts.map((row) => [
    row.sealed_at.slice(0, 10),
    row.reference,
    String(row.bundle_version),
    listed(
      row.cells.map(({ cell, keys }) => joined([cell, keysText(keys)], ' ')),
      3,
    ),
    row.recipient ?? '',
    listed(row.attachments.map(({ name }) => name)),
    row.extract_id.slice(0, 16),
  ]);
  const header = ['Sealed', 'Extract', 'Of version', 'Figures', 'For', 'Attached', 'Extract id'];
  return ['', 'Extracts', ...columnLines([header, ...rows])];
}

export async function runList(flags: Flags & { entity?: string; module?: string; date?: string }): Promise<void> {
  if (flags.date !== undefined) requireDate(flags.date);
  const archive = existingArchive(await readSettings(flags, process.env));
  const filter = { entity: flags.entity, module: flags.module, referenceDate: flags.date };
  const { entries, problems } = await listSoundSeries(archive, filter);
  const recorded = await listExtracts(archive, filter);
  const extracts = recorded.extracts.map(extractRow);
  const failure = failureOf(problems);
  const register: Register = {
    bundles: entries.map(registerRow),
    problems,
    extracts,
    extract_problems: recorded.problems,
    ...errorKeyOf(failure),
  };
  printResult(flags, register, () => [
    ...unreadLines(problems),
    ...registerLines(register),
    ...extractLines(extracts),
    ...noticeLines('INCOMPLETE: these extracts are missing or cannot be read', recorded.problems),
  ]);
  if (failure) printFailure(failure);
}
