import { verificationExit, verificationLines } from '../../views/terminal/verification.js';
import { readSettings } from '../../wiring/read-settings.js';
import { verifyNamed } from '../../wiring/verifying.js';
import type { Flags } from '../options.js';
import { printResult, showProgress } from '../output.js';

export async function runVerify(reference: string, flags: Flags & { against?: string }): Promise<void> {
  const settings = await readSettings(flags, process.env);
  showProgress('Reading every file');
  const verification = await verifyNamed(reference, settings, flags.against);
  printResult(flags, verification, verificationLines);
  process.exitCode = verificationExit(verification);
}
