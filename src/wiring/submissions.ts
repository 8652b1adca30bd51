import { localInputs } from '../adapters/local-inputs.js';
import { requestInputs } from '../adapters/request-inputs.js';
import { s3Connector } from '../adapters/s3-client.js';
import { s3Inputs } from '../adapters/s3-inputs.js';
import type { Annex } from '../base/recompute-ports.js';
import type { PackageResult } from '../format/generated/types.js';
import type { BuildInput } from '../packaging/build/recomputed.js';
import { collectEvidence } from '../packaging/collect/collect.js';
import { readRequest } from '../packaging/collect/read-request.js';
import { packageEvidence } from '../packaging/package.js';
import { archiveOf, requireArchive } from './archives.js';
import { annexOf, localRecomputer } from './recomputing.js';
import { collectionServers, sealersOf } from './servers.js';
import type { Settings } from './settings.js';
import { withWorkspace } from './workspace.js';

type Progress = (step: string) => void;

/** Collects the request at a path or an s3:// URL into a temporary folder, and hands it to `use`. Its source data is kept in `annex`, if that is given. */
export async function withEvidence<T>(
  location: string,
  settings: Settings,
  progress: Progress | undefined,
  use: (evidence: BuildInput) => Promise<T>,
  annex?: Annex,
): Promise<T> {
  const connect = s3Connector();
  const own = location.startsWith('s3://') ? s3Inputs(connect) : localInputs('.');
  const request = await readRequest(location, await own.find(location));
  const ports = {
    inputs: requestInputs(location, connect),
    now: () => new Date(),
    archive: archiveOf(settings),
    annex,
    progress,
    ...(await collectionServers(settings)),
  };
  return withWorkspace(async (folder) => {
    const evidence = await collectEvidence(request, settings, { ...ports, folder });
    return use({ ...evidence, recomputer: localRecomputer(settings) });
  });
}

/** The whole job with no cloud: collect, build, seal, commit. */
export async function packageRequest(
  location: string,
  settings: Settings & { signingKey: string },
  progress?: Progress,
): Promise<PackageResult> {
  const store = requireArchive(settings);
  const sealers = await sealersOf(settings.signingKey, settings);
  // A bad key should fail before minutes of collecting, not after.
  await sealers.signer.publicKey();
  return withEvidence(
    location,
    settings,
    progress,
    (evidence) =>
      packageEvidence(evidence, { store, ...sealers, workspace: evidence.folder, now: () => new Date(), progress }),
    annexOf(settings),
  );
}
