import type { Store } from '../base/storage-ports.js';
import { type OpenBundle, openBundle } from '../bundle/open-bundle.js';
import { archiveOf, locateBundle } from '../wiring/archives.js';
import { readSettings } from '../wiring/read-settings.js';
import type { Flags } from './options.js';

/** Opens the BUNDLE of a question. The archive, if the settings name one, can tell whether it is current. */
export async function openNamedBundle(
  reference: string,
  flags: Flags,
): Promise<{ bundle: OpenBundle; archive: Store | undefined }> {
  const archive = archiveOf(await readSettings(flags, process.env));
  return { bundle: await openBundle(await locateBundle(reference, archive)), archive };
}
