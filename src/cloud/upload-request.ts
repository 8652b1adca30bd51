import { basename, posix, sep } from 'node:path';
import pMap from 'p-map';
import type { Buckets, ObjectAddress } from '../base/cloud-ports.js';
import { withoutCredentials } from '../base/credentials.js';
import { EvidenceError } from '../base/errors.js';
import { jsonBytes } from '../base/json.js';
import type { InputRef, Inputs, SkippedInput } from '../evidence/input-ports.js';
import { FILE_SOURCES, type FileRole, findNeeded } from '../evidence/sources.js';
import { NAMING_LINKBASE } from '../evidence/taxonomy/taxonomy-names.js';
import type { SubmissionRequest } from '../format/generated/types.js';
import type { Request } from '../packaging/collect/read-request.js';
import { findVersion, REQUEST_NAME, skipMarker, UPLOADS, urlOf } from './inbox.js';

const READ_OF_A_TAXONOMY = /\.(json|zip)$|\/catalog\.xml$/i;
const isReadOfATaxonomy = (name: string): boolean => READ_OF_A_TAXONOMY.test(name) || NAMING_LINKBASE.test(name);
const HOST = /^[\w-]+(\.[\w-]+)+$/;
const AT_ONCE = 8;

export interface UploadPlan {
  /** The request, with its paths leading to the uploads. */
  values: SubmissionRequest;
  /** Each local path, by its key below the request's folder. */
  files: Map<string, string>;
  /** The paths that stand for no file. Each will be a gap. */
  missing: string[];
  /** What the folders hold and is not uploaded, by the key of its marker. Each will be a gap. */
  skipped: Map<string, SkippedInput>;
}

/** A taxonomy's files are found by the end of their path, and that may begin above the folder that was named. */
function foldersFromHost({ location, name }: InputRef): string[] {
  const above = location.split(sep).slice(0, -name.split('/').length);
  const host = above.findIndex((part) => HOST.test(part));
  return host < 0 ? [] : above.slice(host);
}

/** Gives each path a numbered folder in which its files keep their names, wherever they lay. */
async function place(role: FileRole, reference: string, inputs: Inputs, plan: UploadPlan, folder: string) {
  if (reference.startsWith('s3://')) return [reference];
  if (reference.includes('://'))
    throw new EvidenceError(
      'REQUEST_INVALID',
      `${role} names ${withoutCredentials(reference)}. Download the file, and name its path.`,
    );
  const skipped: SkippedInput[] = [];
  const found = await findNeeded(role, reference, inputs, (one) => skipped.push(one));
  const [first] = found;
  if (role === 'filing' && found.length !== 1)
    throw new EvidenceError(
      'FILING_UNREADABLE',
      `The filing ${reference} stands for ${found.length} files. Name the one that was sent.`,
    );
  const root = posix.join(folder, ...(first && role === 'taxonomy' ? foldersFromHost(first) : []));
  for (const one of skipped) plan.skipped.set(skipMarker(`${root}/${one.name}`, one.reason), one);
  if (!first) {
    plan.missing.push(reference);
    return [`${root}/${skipped[0]?.name.split('/')[0] ?? basename(reference)}`];
  }
  // Most of a taxonomy's tens of thousands of files are never read. The first keeps its folder from being empty.
  const needed = found.filter((file) => role !== 'taxonomy' || file === first || isReadOfATaxonomy(file.name));
  const taken = new Set(
    [...plan.files].filter(([key]) => key.startsWith(`${UPLOADS}/${role}/`)).map(([, path]) => path),
  );
  const fresh = needed.filter(({ location }) => !taken.has(location));
  for (const { name, location } of fresh) plan.files.set(`${root}/${name}`, location);
  return fresh.length + skipped.length > 0 ? [`${root}/${first.name.split('/')[0]}`] : [];
}

/** The request digest covers content and not paths, so the uploaded request has the digest of the local one. */
export async function planUpload({ values }: Request, inputs: Inputs): Promise<UploadPlan> {
  const plan: UploadPlan = { values: structuredClone(values), files: new Map(), missing: [], skipped: new Map() };
  for (const [role, { paths }] of FILE_SOURCES) {
    const moved: string[][] = [];
    for (const [index, path] of paths.of(values).entries())
      moved.push(await place(role, path, inputs, plan, `${UPLOADS}/${role}/${index + 1}`));
    if (moved.length > 0) plan.values = paths.replaced(plan.values, moved);
  }
  const uploaded = new Set(plan.files.values());
  for (const [key, { location }] of plan.skipped) if (uploaded.has(location)) plan.skipped.delete(key);
  return plan;
}

/** Uploads the files, and only then the request, into a folder that nothing else uses. */
export async function uploadRequest(plan: UploadPlan, folder: ObjectAddress, buckets: Buckets): Promise<ObjectAddress> {
  const below = (key: string): ObjectAddress => ({ bucket: folder.bucket, key: `${folder.key}/${key}` });
  await pMap(plan.files, ([key, path]) => buckets.upload(below(key), path), { concurrency: AT_ONCE });
  await pMap(plan.skipped.keys(), (key) => buckets.create(below(key), Buffer.alloc(0)), { concurrency: AT_ONCE });
  const address = below(REQUEST_NAME);
  // The folder is new, so a key that is taken was taken by this write, whose first reply was lost.
  const request = (await buckets.create(address, jsonBytes(plan.values))) ?? (await findVersion(address, buckets));
  if (!request) throw new EvidenceError('STORAGE_UNAVAILABLE', `${urlOf(address)} could not be written. Try again.`);
  return request;
}
