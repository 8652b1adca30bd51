import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import type { Buckets, ObjectAddress } from '../base/cloud-ports.js';
import { EvidenceError } from '../base/errors.js';
import { sha256, sha256OfFile } from '../base/hash.js';
import { jsonBytes } from '../base/json.js';
import { isMemberPath } from '../bundle/layout.js';
import type { EvidenceSet } from '../evidence/evidence-set.js';
import type { StagedSet } from '../format/generated/types.js';
import { MEMBERS } from '../format/members.js';
import { conform, parseConforming, parseStored } from '../format/schemas.js';
import { urlOf } from './inbox.js';

export const STAGED_NAME = 'staged.json';

/** One version of a request has one staged set. */
export function stagedAddress(staging: string, request: ObjectAddress): ObjectAddress {
  return { bucket: staging, key: `${sha256(urlOf(request))}/${STAGED_NAME}` };
}

function memberAddress({ bucket, key }: ObjectAddress, hash: string): ObjectAddress {
  return { bucket, key: `${posix.dirname(key)}/${hash}` };
}

/** Members are named by their hashes and the list is written once, last, so two collections at once cannot mix. */
export async function stageEvidence(
  { folder, collection }: EvidenceSet,
  request: ObjectAddress,
  staged: ObjectAddress,
  buckets: Buckets,
): Promise<void> {
  const members: StagedSet['members'] = [];
  for (const member of new Set([MEMBERS.collection, ...collection.files.map((file) => file.member)])) {
    const hash = await sha256OfFile(join(folder, member));
    await buckets.upload(memberAddress(staged, hash), join(folder, member));
    members.push({ member, sha256: hash });
  }
  await buckets.create(staged, jsonBytes(conform('staged-set', { request: urlOf(request), members }, urlOf(staged))));
}

export async function readStagedSet(staged: ObjectAddress, buckets: Buckets): Promise<StagedSet> {
  return parseStored('staged-set', await buckets.read(staged), urlOf(staged));
}

/** Brings a staged set into an empty folder, and checks every byte. */
export async function fetchEvidence(
  staged: ObjectAddress,
  { members }: StagedSet,
  folder: string,
  buckets: Buckets,
): Promise<EvidenceSet> {
  const damaged = (problem: string): EvidenceError =>
    new EvidenceError('INTERNAL', `${urlOf(staged)} ${problem}. Upload the request again.`);
  for (const { member, sha256: hash } of members) {
    if (!isMemberPath(member) || !/^data\/(filing|sources)\//.test(member))
      throw damaged(`lists ${member}, which is no source of a bundle`);
    const path = join(folder, member);
    await mkdir(dirname(path), { recursive: true });
    await buckets.download(memberAddress(staged, hash), path);
    if ((await sha256OfFile(path)) !== hash) throw damaged(`holds other bytes for ${member} than were collected`);
  }
  const collection = parseConforming('collection', await readFile(join(folder, MEMBERS.collection)), urlOf(staged));
  const unlisted = collection.files.find((file) => !members.some(({ member }) => member === file.member));
  if (unlisted) throw damaged(`lacks ${unlisted.member}`);
  return { folder, collection };
}
