import { ensureKeyFile } from '../adapters/key-file.js';
import { EvidenceError } from '../base/errors.js';
import { requireArchive } from '../wiring/archives.js';
import { userConfigFolder } from '../wiring/read-settings.js';
import type { Settings } from '../wiring/settings.js';
import { printNote } from './output.js';

/** The key that is set or, for an archive on this machine, the user's own, which is made on first use. */
export async function signingKeyOf(settings: Settings): Promise<string> {
  if (settings.signingKey) return settings.signingKey;
  if (requireArchive(settings).location.startsWith('s3://'))
    throw new EvidenceError(
      'USAGE',
      'An archive in S3 needs a signing key. Give --signing-key KEY.pem or --signing-key kms:ID.',
    );
  const { path, publicPath, created } = await ensureKeyFile(userConfigFolder(process.env));
  const action = created ? 'No signing key was given, so one was made' : 'Signing with your own key';
  printNote(`${action}: ${path}`, `Verify with --trust ${publicPath}`);
  return path;
}
