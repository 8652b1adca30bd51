import { dirname, isAbsolute, resolve } from 'node:path';
import { EvidenceError } from '../base/errors.js';
import type { Inputs } from '../evidence/input-ports.js';
import { localInputs } from './local-inputs.js';
import type { S3Connector } from './s3-client.js';
import { resolveS3Reference, s3Inputs } from './s3-inputs.js';

/** The files of the request at a path or an s3:// URL, for a caller who may read this machine's files. */
export function requestInputs(request: string, connect: S3Connector): Inputs {
  const inS3 = request.startsWith('s3://');
  const local = localInputs(inS3 ? '.' : dirname(resolve(request)));
  const s3 = s3Inputs(connect);
  return {
    async find(reference, onSkipped) {
      if (reference.startsWith('s3://') || (inS3 && !isAbsolute(reference) && !reference.includes('://')))
        return s3.find(resolveS3Reference(request, reference), onSkipped);
      if (!reference.includes('://')) return local.find(reference, onSkipped);
      const scheme = reference.slice(0, reference.indexOf('://'));
      throw new EvidenceError(
        'INPUT_UNREADABLE',
        `A request cannot name a ${scheme}:// address. Download the file, and name its path.`,
      );
    },
  };
}
