import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { folderStore } from '../adapters/folder-store.js';
import { localInputs } from '../adapters/local-inputs.js';
import { commitExtract } from '../archive/commit-extract.js';
import { extractReference } from '../archive/extracts.js';
import { EvidenceError } from '../base/errors.js';
import { sha256 } from '../base/hash.js';
import { saveFile } from '../base/save-file.js';
import { fileRanges } from '../bundle/file-ranges.js';
import { openBag } from '../bundle/open-bundle.js';
import type { InputRef } from '../evidence/input-ports.js';
import type { ExtractResult, ResponseQuery } from '../format/generated/types.js';
import { draftExtract } from '../packaging/extract/extract.js';
import { archiveOf, locateBundle } from './archives.js';
import { sealersOf } from './servers.js';
import type { Settings } from './settings.js';
import { trustOf } from './verifying.js';
import { withWorkspace } from './workspace.js';

export interface ExtractRequest {
  bundle: string;
  queries: readonly ResponseQuery[];
  output: string;
  attach?: readonly string[];
  recipient?: string;
  /** False keeps it out of the archive. */
  record?: boolean;
}

async function attachmentsOf(paths: readonly string[]): Promise<InputRef[]> {
  const files = new Map<string, InputRef>();
  for (const path of paths) {
    const [file] = await localInputs('.').find(path);
    // Each is sent and cannot be called back, so a folder or a pattern is not taken for its files.
    if (!file || file.location !== resolve(path))
      throw new EvidenceError('USAGE', `There is no file ${path} to attach. Name each file with its own --attach.`);
    files.set(file.location, file);
  }
  return [...files.values()];
}

/** Only an extract outside the archive may be replaced, so that a slip cannot overwrite a bundle. */
async function assertOutput(path: string, archive: string | undefined): Promise<void> {
  if (!/\.zip$/i.test(path)) throw new EvidenceError('USAGE', `An extract is a ZIP, so ${path} must end in .zip.`);
  if (archive && resolve(path).startsWith(join(archive, '/')))
    throw new EvidenceError('USAGE', `${path} is inside the archive. Save the extract elsewhere.`);
  if (!existsSync(path)) return;
  const existing = await openBag(fileRanges(path)).catch(() => undefined);
  if (existing?.info.kind !== 'extract')
    throw new EvidenceError('USAGE', `${path} exists and is no extract. Remove it or choose another name.`);
}

/** Cuts, seals and saves an extract. With an archive it is recorded there before its file appears. */
export async function makeExtract(
  request: ExtractRequest,
  settings: Settings & { signingKey: string },
): Promise<ExtractResult> {
  const archive = archiveOf(settings);
  const record = request.record === false ? undefined : archive;
  await assertOutput(request.output, archive?.location);
  const sealers = await sealersOf(settings.signingKey, settings);
  const order = {
    original: await locateBundle(request.bundle, archive),
    queries: request.queries,
    attachments: await attachmentsOf(request.attach ?? []),
    recipient: request.recipient?.trim() || null,
    trust: await trustOf(settings),
    ownKey: sha256(await sealers.signer.publicKey()),
    archive,
    recorded: record !== undefined,
  };
  return withWorkspace(async (workspace) => {
    const { draft, warnings } = await draftExtract(order, join(workspace, 'payload'));
    // One that is not recorded is sealed and checked in the same way, in an archive that is thrown away.
    const store = record ?? folderStore(join(workspace, 'unrecorded'));
    let committed: ReturnType<typeof commitExtract> | undefined;
    const commit = () => {
      committed ??= commitExtract(draft, { store, ...sealers, workspace, now: () => new Date() });
      return committed;
    };
    // The output is opened first, so that nothing is recorded if it cannot be written.
    async function* sealed(): AsyncIterable<Uint8Array> {
      const ranges = store.ranges((await commit()).entry.object);
      yield* ranges.stream(0, (await ranges.tail(1)).size);
    }
    await saveFile(request.output, sealed());
    const { entry, created } = await commit();
    const { cells, attachments } = entry.contents;
    return {
      path: resolve(request.output),
      extract_id: entry.id,
      bundle_id: draft.original.id,
      cells: cells.map(({ cell }) => cell),
      figures: cells,
      attachments,
      recorded: record ? { reference: extractReference(entry.info), location: entry.location, created } : null,
      warnings,
    };
  });
}
