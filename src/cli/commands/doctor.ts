import { words } from '../../base/wording.js';
import type { DoctorResult } from '../../format/generated/types.js';
import { diagnose } from '../../setup/doctor.js';
import { columnLines } from '../../views/terminal/layout.js';
import { doctorPorts } from '../../wiring/doctor-ports.js';
import { readSettings } from '../../wiring/read-settings.js';
import { withWorkspace } from '../../wiring/workspace.js';
import type { Flags } from '../options.js';
import { printResult, showProgress } from '../output.js';

function diagnosisLines({ checks, counts, left_behind }: DoctorResult): string[] {
  const rows = checks.flatMap(({ check, status, message, remedy }, at) => [
    [
      words(check),
      status === 'failed' ? 'FAILED' : words(status),
      message === checks[at - 1]?.message && check.startsWith('archive') ? 'As above.' : message,
    ],
    ...(remedy && remedy !== checks[at - 1]?.remedy ? [['', '', `Fix: ${remedy}`]] : []),
  ]);
  const totals = Object.entries(counts).map(([status, count]) => `${count} ${words(status)}`);
  return [
    ...columnLines(rows),
    '',
    `${totals.join(', ')}.${counts.passed + counts.failed === 0 ? ' Nothing was tested.' : ''}`,
    ...(left_behind ? [`Left behind: ${left_behind}, an empty ZIP that the other commands ignore.`] : []),
  ];
}

export async function runDoctor(flags: Flags & { readOnly?: boolean }): Promise<void> {
  const settings = await readSettings(flags, process.env);
  showProgress('Testing');
  const diagnosis = await withWorkspace(async (workspace) =>
    diagnose({ ...settings, readOnly: flags.readOnly }, await doctorPorts(settings, workspace)),
  );
  printResult(flags, diagnosis, diagnosisLines);
  process.exitCode = diagnosis.counts.failed === 0 && diagnosis.counts.passed > 0 ? 0 : 1;
}
