import { resolve } from 'node:path';
import { saveFile } from '../../bundle/save-file.js';
import { sha256 } from '../../model/hash.js';
import { verifierPage } from '../../report/verifier-page.js';
import type { Flags } from '../options.js';
import { printResult } from '../output.js';

export async function runVerifier(file: string, flags: Flags): Promise<void> {
  const bytes = Buffer.from((await verifierPage()).html);
  await saveFile(file, [bytes]);
  printResult(flags, { path: resolve(file), sha256: sha256(bytes) }, (page) => [
    `Saved as ${page.path}`,
    `SHA-256 ${page.sha256}`,
    'Give it to auditors apart from the bundles. It works offline.',
  ]);
}
