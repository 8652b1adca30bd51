import type { DoctorResult } from '../../model/generated/types.js';
import { words } from '../../model/wording.js';
import { doctorPorts } from '../../wiring/doctor-ports.js';
import { readSettings } from '../../wiring/read-settings.js';
import { withWorkspace } from '../../wiring/workspace.js';
import { diagnose } from '../../workflows/doctor.js';
import type { Flags } from '../options.js';
import { printResult, showProgress } from '../output.js';
import { columnLines } from '../print/layout.js';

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
