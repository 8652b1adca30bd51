import { downloadBundle } from '../../archive/download.js';
import type { DownloadResult } from '../../format/generated/types.js';
import { verificationLines } from '../../views/terminal/verification.js';
import { archiveOf, locateBundle } from '../../wiring/archives.js';
import { readSettings } from '../../wiring/read-settings.js';
import { trustOf } from '../../wiring/verifying.js';
import type { Flags } from '../options.js';
import { printResult, showProgress } from '../output.js';

export async function runDownload(reference: string, flags: Flags & { output: string }): Promise<void> {
  const settings = await readSettings(flags, process.env);
  const trust = await trustOf(settings);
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
