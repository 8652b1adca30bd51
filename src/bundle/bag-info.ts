import { EvidenceError } from '../base/errors.js';
import { isDate, toInstant } from '../base/time.js';
import {
  BAG_KINDS,
  type BagInfo,
  type BundleInfo,
  type BundleStatus,
  FORMAT_VERSION,
  type SealInfo,
  type Series,
} from '../format/bundle-info.js';
import { tooNew } from '../format/too-new.js';
import { BAG_INFO } from './layout.js';
import { requireWithin } from './limits.js';

type Field = [label: string, value: string | number];

const NONE = 'none';
const DIGEST = /^[0-9a-f]{64}$/;
const WORD = /^[\w-]{1,64}$/;
const COUNT = /^[1-9]\d{0,8}$/;
const VERSION_AND_ID = /^[1-9]\d{0,8} [0-9a-f]{64}$/;
// A line break would start another field, and BagIt readers trim the ends.
const NEEDS_ESCAPE = /[%\p{Cc}\u2028\u2029]|^\s|\s$/gu;

const yesNo = (value: boolean) => (value ? 'yes' : 'no');

function seriesFields(series: Series): Field[] {
  return [
    ['Evidence-Entity', series.entity],
    ['Evidence-Module', series.module],
    ['Evidence-Reference-Date', series.referenceDate],
  ];
}

function bundleFields(info: BundleInfo): Field[] {
  return [
    ...seriesFields(info.series),
    ['Evidence-Submission-Id', info.submissionId],
    ['Evidence-Request-Digest', info.requestDigest],
    ['Evidence-Filing-SHA256', info.filingSha256],
    ['Evidence-Submitted-At', info.submittedAt],
    ['Evidence-Submitted-At-Assumed', yesNo(info.submittedAtAssumed)],
    ['Evidence-Supplements', info.supplements ? `${info.supplements.version} ${info.supplements.id}` : NONE],
    ['Evidence-Status', info.status],
  ];
}

function subjectFields(info: BagInfo): Field[] {
  if (info.kind === 'checkpoint') return [['Evidence-Entity', info.entity]];
  if (info.kind !== 'extract') return bundleFields(info);
  return [
    ...seriesFields(info.series),
    ['Evidence-Extract-Of', `${info.original.version} ${info.original.id}`],
    ['Evidence-Recorded', yesNo(info.recorded)],
  ];
}

function line([label, value]: Field): string {
  const text = String(value);
  requireWithin('infoLength', text.length, label);
  if (text === '' || /\p{Cs}/u.test(text))
    throw new EvidenceError('REQUEST_INVALID', `The value for ${label} is empty or is not valid Unicode. Correct it.`);
  return `${label}: ${text.replace(NEEDS_ESCAPE, encodeURIComponent)}\n`;
}

export function bagInfoText(info: BagInfo, payload: { bytes: number; files: number }): string {
  const fields: Field[] = [
    ['Evidence-Format', info.format],
    ['Evidence-Kind', info.kind],
    ['Evidence-Version', info.version],
    ['Evidence-Previous', info.previous ?? NONE],
    ...subjectFields(info),
    ['Evidence-Sealed-At', info.sealedAt],
    ['Evidence-Key-Fingerprint', info.keyFingerprint],
    ['Evidence-Timestamp-Required', yesNo(info.timestampRequired)],
    ['Evidence-Tool-Version', info.toolVersion],
    ['Payload-Oxum', `${payload.bytes}.${payload.files}`],
  ];
  return fields.map(line).join('');
}

/** Every format keeps this one line, so that an old release can tell that it is too old. */
export function assertFormatKnown(text: string, location: string): void {
  const format = Number(/^Evidence-Format: (\d{1,9})$/m.exec(text)?.[1]);
  if (format > FORMAT_VERSION)
    throw tooNew(`${location} is in bundle format ${format}, and this release reads up to format ${FORMAT_VERSION}.`);
}

/** A later release may seal another kind of bag, with other fields, in a format that this one knows. */
export function assertKindKnown(text: string, location: string): void {
  const kind = /^Evidence-Kind: ([\w-]{1,64})$/m.exec(text)?.[1];
  if (kind && !BAG_KINDS.some((known) => known === kind))
    throw tooNew(`${location} is a bag of the kind "${kind}", which is too new for this release.`);
}

function fieldReader(content: string) {
  const lines = content.split('\n');
  const fault = (label: string, cause?: unknown) =>
    new EvidenceError('BUNDLE_ALTERED', `${BAG_INFO} does not have exactly one valid ${label}.`, { cause });
  const text = (label: string, fits: (value: string) => boolean = (value) => value !== ''): string => {
    const [found, ...others] = lines.filter((each) => each.startsWith(`${label}: `));
    const value = found?.slice(label.length + 2);
    if (value === undefined || others.length > 0 || !fits(value)) throw fault(label);
    try {
      return decodeURIComponent(value);
    } catch (cause) {
      throw fault(label, cause);
    }
  };
  const matching = (label: string, pattern: RegExp) => text(label, (value) => pattern.test(value));
  const oneOf = <T extends string>(label: string, ...choices: T[]) =>
    text(label, (value) => choices.some((choice) => choice === value)) as T;
  const flag = (label: string) => oneOf(label, 'yes', 'no') === 'yes';
  const instant = (label: string) => text(label, (value) => toInstant(value) === value);
  return { text, matching, oneOf, flag, instant };
}

/** Throws BUNDLE_ALTERED where a field is absent, repeated or malformed. Unknown labels are passed over. */
export function parseBagInfo(content: string): BagInfo {
  const { text, matching, oneOf, flag, instant } = fieldReader(content);
  const version = Number(matching('Evidence-Version', COUNT));
  const seal: SealInfo = {
    format: Number(matching('Evidence-Format', COUNT)),
    version,
    previous: version === 1 ? null : matching('Evidence-Previous', DIGEST),
    sealedAt: instant('Evidence-Sealed-At'),
    keyFingerprint: matching('Evidence-Key-Fingerprint', DIGEST),
    toolVersion: text('Evidence-Tool-Version'),
    timestampRequired: flag('Evidence-Timestamp-Required'),
  };
  const kind = oneOf('Evidence-Kind', ...BAG_KINDS);
  const entity = text('Evidence-Entity');
  if (kind === 'checkpoint') return { ...seal, kind, entity };
  const series = { entity, module: text('Evidence-Module'), referenceDate: text('Evidence-Reference-Date', isDate) };
  if (kind === 'extract') {
    const [number, id = ''] = matching('Evidence-Extract-Of', VERSION_AND_ID).split(' ');
    return { ...seal, kind, series, original: { version: Number(number), id }, recorded: flag('Evidence-Recorded') };
  }
  const supplements = matching('Evidence-Supplements', kind === 'supplement' ? VERSION_AND_ID : /^none$/);
  const [earlierVersion, earlierId] = supplements.split(' ');
  return {
    ...seal,
    kind,
    series,
    submissionId: text('Evidence-Submission-Id'),
    requestDigest: matching('Evidence-Request-Digest', DIGEST),
    filingSha256: matching('Evidence-Filing-SHA256', DIGEST),
    submittedAt: instant('Evidence-Submitted-At'),
    submittedAtAssumed: flag('Evidence-Submitted-At-Assumed'),
    supplements: earlierId ? { version: Number(earlierVersion), id: earlierId } : null,
    status: matching('Evidence-Status', WORD) as BundleStatus,
  };
}
