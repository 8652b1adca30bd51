import { bucketProbe } from '../adapters/bucket-probe.js';
import { folderProbe } from '../adapters/folder-probe.js';
import { httpJson } from '../adapters/http-json.js';
import { marquezServer } from '../adapters/marquez.js';
import { checkOpenMetadata } from '../adapters/openmetadata.js';
import { timestampAuthority } from '../adapters/timestamp-authority.js';
import type { ArchiveProbe } from '../setup/archive-probe.js';
import type { DoctorPorts } from '../setup/doctor.js';
import { requireArchive } from './archives.js';
import { sealersOf } from './servers.js';
import type { ServerAccess, Settings } from './settings.js';

function probeOf(settings: Settings): ArchiveProbe {
  const { location } = requireArchive(settings);
  return location.startsWith('s3://') ? bucketProbe(location) : folderProbe(location);
}

async function askOpenMetadata(access: ServerAccess) {
  const server = httpJson('OpenMetadata', access);
  return { address: server.address, ...(await checkOpenMetadata(server)) };
}

/** The adapters that packaging would use with these settings. */
export async function doctorPorts(settings: Settings, workspace: string): Promise<DoctorPorts> {
  const { marquez, openMetadata, signingKey, timestampUrl, archive } = settings;
  return {
    lineageServer: marquez && (() => marquezServer(httpJson('Marquez', marquez))),
    catalogCheck: openMetadata && (() => askOpenMetadata(openMetadata)),
    signer: signingKey ? (await sealersOf(signingKey, {})).signer : undefined,
    timestamper: timestampUrl ? () => timestampAuthority({ url: timestampUrl }) : undefined,
    archive: archive ? () => probeOf(settings) : undefined,
    workspace,
    now: () => new Date(),
  };
}
