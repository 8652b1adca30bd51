import { createReadStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { sha256OfFile } from '../base/hash.js';
import type { Annex, AnnexFile } from '../base/recompute-ports.js';
import { saveFile } from '../base/save-file.js';
import type { InputRef } from '../evidence/input-ports.js';
import { localInputs } from './local-inputs.js';
import { parseS3Url, type S3Connector, s3Connector, s3Failure } from './s3-client.js';
import { s3Inputs } from './s3-inputs.js';
import { sizeAndChecksum } from './s3-store.js';

/** The file under its own hash, and only then the others of its size, since someone may have renamed it. */
async function* candidates(file: AnnexFile, find: (name: string) => Promise<InputRef[]>): AsyncIterable<InputRef> {
  for (const name of [file.sha256, '']) yield* (await find(name)).filter(({ size }) => size === file.bytes);
}

export function folderAnnex(folder: string): Annex {
  const location = resolve(folder);
  const inputs = localInputs(location);
  return {
    location,
    async keep({ sha256 }, path) {
      const kept = join(location, sha256);
      const isThere = (await sha256OfFile(kept).catch(() => undefined)) === sha256;
      if (!isThere) await saveFile(kept, createReadStream(path));
    },
    async fetch(file) {
      for await (const found of candidates(file, (name) => inputs.find(name || '.')))
        if ((await sha256OfFile(found.location)) === file.sha256) return found.location;
      return undefined;
    },
  };
}

export function s3Annex(url: string, connect: S3Connector = s3Connector()): Annex {
  const location = url.replace(/\/+$/, '');
  const inputs = s3Inputs(connect);
  return {
    location,
    // It is written even if it is there, so that the bucket's retention counts from its latest use.
    async keep({ sha256 }, path) {
      const { bucket, key } = parseS3Url(`${location}/${sha256}`);
      const { sdk, client } = await connect();
      const object = { Bucket: bucket, Key: key, ...(await sizeAndChecksum(path)), Body: createReadStream(path) };
      await client.send(new sdk.PutObjectCommand(object)).catch((cause: unknown) => {
        throw s3Failure(location, 'written', cause);
      });
    },
    async fetch(file, folder) {
      const path = join(folder, file.sha256);
      for await (const found of candidates(file, (name) => inputs.find(`${location}/${name}`))) {
        await found.copyTo(path);
        if ((await sha256OfFile(path)) === file.sha256) return path;
        await rm(path);
      }
      return undefined;
    },
  };
}
