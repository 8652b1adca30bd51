import { localInputs } from '../../adapters/local-inputs.js';
import { auditArchive } from '../../archive/audit.js';
import { EvidenceError } from '../../base/errors.js';
import { requireWithin } from '../../base/limits.js';
import type { InputFile } from '../../base/source-file.js';
import { counted } from '../../base/wording.js';
import type { ArchiveAudit } from '../../format/generated/types.js';
import { noticeLines } from '../../views/terminal/notices.js';
import { locateBundle, requireArchive } from '../../wiring/archives.js';
import { readSettings } from '../../wiring/read-settings.js';
import { trustOf } from '../../wiring/verifying.js';
import type { Flags } from '../options.js';
import { printResult, showProgress } from '../output.js';

async function readCalendarFile(path: string): Promise<InputFile> {
  const [file, second] = await localInputs('.').find(path);
  if (!file || second) throw new EvidenceError('USAGE', `There is no calendar file ${path}.`);
  requireWithin('evidenceBytes', file.size, path);
  return { name: path, bytes: await file.read() };
}

function auditLines(audit: ArchiveAudit): string[] {
  const counts = `${counted(audit.bundles, 'bundle')} in ${counted(audit.series, 'series', 'series')}, ${counted(audit.checkpoints, 'checkpoint')}`;
  const extracts = audit.extracts > 0 ? `, ${counted(audit.extracts, 'extract')}` : '';
  return [
    `${audit.archive}: ${audit.passed ? 'passed' : 'FAILED'} (${counts}${extracts})`,
    ...audit.held_checkpoints.map(
      ({ entity, version, taken_at }) => `Compared with checkpoint ${version} of ${entity}, taken ${taken_at}.`,
    ),
    ...(audit.filings_due === null ? [] : [`Compared with ${counted(audit.filings_due, 'filing')} due.`]),
    ...audit.not_checked.map((what) => `Not checked: ${what}`),
    ...noticeLines('Problems', audit.problems),
  ];
}

export async function runAudit(flags: Flags & { checkpoint?: string[]; calendar?: string }): Promise<void> {
  const settings = await readSettings(flags, process.env);
  const audit = await auditArchive(requireArchive(settings), {
    trust: await trustOf(settings),
    checkpoints: await Promise.all((flags.checkpoint ?? []).map((file) => locateBundle(file, undefined))),
    calendar: flags.calendar ? await readCalendarFile(flags.calendar) : undefined,
    now: () => new Date(),
    progress: (done, total) => showProgress(`Verified ${done} of ${total}`),
  });
  printResult(flags, audit, auditLines);
  process.exitCode = audit.passed ? 0 : 1;
}
