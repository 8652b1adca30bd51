import { type DoctorOptions, type DoctorPorts, diagnose } from '../../src/setup/doctor.js';
import { doctorPorts } from '../../src/wiring/doctor-ports.js';
import type { Settings } from '../../src/wiring/settings.js';
import { scratch } from './scratch.js';

/** What `doctor` finds with these settings, by check. `ports` replaces some of the real adapters. */
export async function diagnosed(settings: Settings & DoctorOptions, ports: Partial<DoctorPorts> = {}) {
  const diagnosis = await diagnose(settings, { ...(await doctorPorts(settings, scratch())), ...ports });
  return {
    ...diagnosis,
    of: Object.fromEntries(diagnosis.checks.map((check) => [check.check, check])),
    named: (status: string) => diagnosis.checks.filter((each) => each.status === status).map(({ check }) => check),
  };
}
