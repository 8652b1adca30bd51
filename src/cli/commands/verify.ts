import { readTrust } from '../../bundle/trust.js';
import { verifyBundle } from '../../bundle/verify-bundle.js';
import { verificationExit, verificationLines } from '../../views/terminal/verification.js';
import { archiveOf, locateBundle } from '../../wiring/archives.js';
import { readSettings } from '../../wiring/read-settings.js';
import type { Flags } from '../options.js';
import { printResult, showProgress } from '../output.js';

export async function runVerify(reference: string, flags: Flags): Promise<void> {
  const settings = await readSettings(flags, process.env);
  const trust = await readTrust({ keys: settings.trust, timestampRoots: settings.timestampRoots });
  showProgress('Reading every file');
  const verification = await verifyBundle(await locateBundle(reference, archiveOf(settings)), trust);
  printResult(flags, verification, verificationLines);
  process.exitCode = verificationExit(verification);
}
