import { ReadableStream } from 'node:stream/web';
import type { Link } from '../archive/chain.js';
import { bagName } from '../archive/keys.js';
import { EvidenceError } from '../base/errors.js';
import { instantOf, shiftInstant } from '../base/time.js';
import { openBag } from '../bundle/open-bundle.js';
import type { ApiDownload } from '../format/generated/types.js';
import type { Person } from './access/gate.js';
import { PASS_SECONDS } from './access/passes.js';
import { type Exchange, originOf, queryOf, type Services } from './exchange.js';
import { Refusal } from './problems.js';
import { API } from './route.js';

export const FILE_PATH = `${API}/file`;

/** A short-lived link to the very object version that the register read. */
export async function downloadLink(
  c: Exchange,
  services: Services,
  person: Person,
  { id, info, object }: Link,
): Promise<ApiDownload> {
  const { archive, passes, presign, now } = services;
  const fileName = `${bagName(info)}.zip`;
  const seconds = PASS_SECONDS.download;
  const { versionId } = object;
  const expiry = `${shiftInstant(instantOf(now()), seconds).slice(0, 19)}Z`;
  const url =
    presign && versionId
      ? await presign({ location: archive.ranges(object).location, versionId, fileName, seconds })
      : `${originOf(c, services)}${FILE_PATH}?pass=${await passes.issue('download', { person, bundleId: id, object })}`;
  return { bundle_id: id, file_name: fileName, url, expires_at: expiry };
}

/** Serves a link into a folder archive. A folder keeps no versions, so the bundle id is the pin. */
export async function linkedFile(c: Exchange, { archive, passes }: Services): Promise<Response> {
  const link = await passes.read('download', queryOf(c).get('pass') ?? undefined);
  if (!link) throw new Refusal('LINK_INVALID', 'This link has expired or was changed. Ask for the download again.');
  c.var.trail.person = link.person;
  c.var.trail.bundles.push(link.bundleId);
  const ranges = { ...archive.ranges(link.object), location: link.object.key };
  const { id, info } = await openBag(ranges);
  if (id !== link.bundleId)
    throw new EvidenceError('ARCHIVE_DAMAGED', `${ranges.location} was replaced after the link was made. Run audit.`);
  const { size } = await ranges.tail(1);
  return c.body(ReadableStream.from(ranges.stream(0, size)), 200, {
    'content-type': 'application/zip',
    'content-length': String(size),
    'content-disposition': `attachment; filename="${bagName(info)}.zip"`,
  });
}
