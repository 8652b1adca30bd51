import { readTrust } from '../../bundle/trust.js';
import type { DownloadResult } from '../../model/generated/types.js';
import { archiveOf, locateBundle } from '../../wiring/archives.js';
import { readSettings } from '../../wiring/read-settings.js';
import { downloadBundle } from '../../workflows/download.js';
import type { Flags } from '../options.js';
import { printResult, showProgress } from '../output.js';
import { verificationLines } from '../print/verification.js';

export async function runDownload(reference: string, flags: Flags & { output: string }): Promise<void> {
  const settings = await readSettings(flags, process.env);
  const trust = await readTrust({ keys: settings.trust, timestampRoots: settings.timestampRoots });
  showProgress('Downloading');
  const download: DownloadResult = await downloadBundle(
    await locateBundle(reference, archiveOf(settings)),
    flags.output,
    trust,
  );
  printResult(flags, download, ({ path, verification }) => [
    ...verificationLines(verification),
    '',
    `Saved as ${path}`,
  ]);
}
