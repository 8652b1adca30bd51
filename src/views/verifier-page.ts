import { readFile } from 'node:fs/promises';
import { EvidenceError } from '../base/errors.js';
import { packageFile } from '../base/package-files.js';

export const VERIFIER_PAGE = 'dist/verifier.html';

/** The verifier page as the build made it, and its content security policy for whoever serves it. */
export async function verifierPage(): Promise<{ html: string; policy: string }> {
  const lacking = (cause?: unknown) =>
    new EvidenceError('INTERNAL', `${VERIFIER_PAGE} is missing from the installation. Reinstall.`, { cause });
  const html = await readFile(packageFile(VERIFIER_PAGE), 'utf8').catch((cause: unknown) => {
    throw lacking(cause);
  });
  const policy = /"Content-Security-Policy" content="([^"]+)"/.exec(html)?.[1];
  if (!policy) throw lacking();
  return { html, policy };
}
