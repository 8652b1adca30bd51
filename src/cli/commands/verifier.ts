import { resolve } from 'node:path';
import { sha256 } from '../../base/hash.js';
import { saveFile } from '../../base/save-file.js';
import type { VerifierResult } from '../../format/generated/types.js';
import { verifierPage } from '../../views/verifier-page.js';
import type { Flags } from '../options.js';
import { printResult } from '../output.js';

export async function runVerifier(flags: Flags & { output: string }): Promise<void> {
  const bytes = Buffer.from((await verifierPage()).html);
  await saveFile(flags.output, [bytes]);
  const result: VerifierResult = { path: resolve(flags.output), sha256: sha256(bytes) };
  printResult(flags, result, (page) => [
    `Saved as ${page.path}`,
    `SHA-256 ${page.sha256}`,
    'Give it to auditors apart from the bundles. It works offline.',
  ]);
}
