import iconv from 'iconv-lite';
import { EvidenceError } from '../../base/errors.js';
import { sha256 } from '../../base/hash.js';
import { asObject, asText } from '../../base/json.js';
import { requireWithin } from '../../base/limits.js';
import { isDate, toInstant } from '../../base/time.js';
import { parseTypedDocument } from '../../base/typed-document.js';
import type { InputRef } from '../../evidence/input-ports.js';
import type { SubmissionRequest } from '../../format/generated/types.js';
import { conform } from '../../format/schemas.js';

export interface Request {
  name: string;
  sha256: string;
  values: SubmissionRequest;
}

function requireTime(file: string, key: string, time: string | undefined): void {
  if (time === undefined || toInstant(time)) return;
  const message = `${file}: ${key} "${time}" is not a time. Write it like 2026-05-11T09:30:00Z.`;
  throw new EvidenceError('REQUEST_INVALID', message);
}

/** The library also knows `base64` and `hex`, in which no table is saved. */
function isTextEncoding(encoding: string): boolean {
  return iconv.encodingExists(encoding) && iconv.decode(Buffer.from('a,1'), encoding) === 'a,1';
}

export function parseRequest(name: string, bytes: Buffer): Request {
  const document = parseTypedDocument({ name, bytes }, 'REQUEST_INVALID');
  const date = asText(asObject(document).reference_date);
  if (date && !isDate(date))
    throw new EvidenceError(
      'REQUEST_INVALID',
      `${name}: reference_date "${date}" is not a date. Write it like 2026-03-31.`,
    );
  const values = conform('request', document, name, 'REQUEST_INVALID');
  requireTime(name, 'submitted_at', values.submitted_at);
  requireTime(name, 'lineage.produced_by.read_at', values.lineage?.produced_by?.read_at);
  for (const { check, at } of values.waivers ?? [])
    if (at !== undefined && !isDate(at)) requireTime(name, `in the waiver of ${check}, at`, at);
  if (values.lineage?.produced_by && values.lineage.run_id)
    throw new EvidenceError(
      'REQUEST_INVALID',
      `${name}: lineage has both run_id and produced_by. Keep run_id if the XBRL writer emits events, else produced_by.`,
    );
  if (values.encoding !== undefined && !isTextEncoding(values.encoding))
    throw new EvidenceError(
      'REQUEST_INVALID',
      `${name}: encoding "${values.encoding}" is not known. Write it like windows-1250 or iso-8859-7.`,
    );
  if (values.submission_id !== values.submission_id.trim())
    throw new EvidenceError('REQUEST_INVALID', `${name}: submission_id begins or ends with a space. Remove it.`);
  if (values.supplements === values.submission_id)
    throw new EvidenceError(
      'REQUEST_INVALID',
      `${name}: a supplement needs a submission_id of its own. Use a new one.`,
    );
  return { name, sha256: sha256(bytes), values };
}

/** `found` is what the path `typed` stands for. */
export async function readRequest(typed: string, found: InputRef[]): Promise<Request> {
  const [file] = found;
  if (!file || file.name.includes('/'))
    throw new EvidenceError(
      'REQUEST_INVALID',
      `There is no request file ${typed}. Give the path of a JSON or YAML request.`,
    );
  requireWithin('requestBytes', file.size, typed);
  return parseRequest(file.name, await file.read());
}
