import type { Sealers } from '../bundle/write-bag.js';
import type { CatalogServer, LineageServer } from '../evidence/input-ports.js';
import type { Settings } from './settings.js';

/** The servers that collection asks. Each call gives clients with fresh deadlines. */
export async function collectionServers({
  marquez,
  openMetadata,
}: Settings): Promise<{ lineageServer?: LineageServer; catalogServer?: CatalogServer }> {
  if (!marquez && !openMetadata) return {};
  const { httpJson } = await import('../adapters/http-json.js');
  const { marquezServer } = await import('../adapters/marquez.js');
  const { collectCatalog } = await import('../adapters/openmetadata.js');
  const catalog = openMetadata && httpJson('OpenMetadata', openMetadata);
  return {
    lineageServer: marquez && marquezServer(httpJson('Marquez', marquez)),
    catalogServer: catalog && ((wanted, settings) => collectCatalog(catalog, wanted, settings)),
  };
}

export async function sealersOf(signingKey: string, { timestampUrl }: Settings): Promise<Sealers> {
  const signer = signingKey.startsWith('kms:')
    ? (await import('../adapters/kms-signer.js')).kmsSigner(signingKey.slice('kms:'.length))
    : (await import('../adapters/key-file.js')).keyFileSigner(signingKey);
  if (!timestampUrl) return { signer };
  return {
    signer,
    timestamper: (await import('../adapters/timestamp-authority.js')).timestampAuthority({ url: timestampUrl }),
  };
}
