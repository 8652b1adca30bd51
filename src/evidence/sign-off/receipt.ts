import { distinct } from '../../base/collections.js';
import type { SourceFile } from '../../base/source-file.js';
import { decodeText } from '../../base/text.js';
import type { ReceiptEvidence } from '../../format/generated/types.js';
import { type Finding, finding, gap, type Remarks } from '../../format/notices.js';
import { type Field, NOT_READ, receiptFields } from './receipt-fields.js';

export interface FiledFile {
  filingSha256: string;
  /** The filing's file name, without folders. */
  filingName: string;
}

const MAX_BYTES = 1 << 20;
const MAX_FIELD_LENGTH = 200;
const STATUS = /^(?:filing|submission|overall|validation|processing)?(?:status|result|outcome)$/;
const REFERENCE = /^(?:(?:filing|submission|receipt)?reference(?:id|number)?|receipt(?:id|number))$/;
const TIME = /^(?:(?:received|accepted)(?:at|on)?|timestamp|time|date)$/;
const HASH = /^(?:filing|file)?(?:sha256|hash|checksum)$/;
const FILE_NAME = /^(?:file|filing)(?:name)?$/;
const FILING_ENDING = /\.(?:xbrl?|xbri|xml|zip)$/i;
const REFUSAL =
  /^(?:(?:validation|filing|submission|file|report)[ _-])?(?:rejected|refused|declined|failed|failure|invalid|error|unsuccessful|not[ _-](?:accepted|valid))(?![a-z])(?!.free)/i;
const NOT_SUPPLIED: ReceiptEvidence = {
  status: 'not_supplied',
  format: null,
  names_filing_by: null,
  stated_status: null,
  stated_reference: null,
  stated_time: null,
  member: null,
};

/** Supervisors share no format for receipts, so this quotes what one states and never concludes that it is an acceptance. */
export function receiptEvidence(
  file: SourceFile | undefined,
  filed: FiledFile,
): Remarks & { receipt: ReceiptEvidence } {
  if (!file) return { receipt: { ...NOT_SUPPLIED }, gaps: [], findings: [] };
  const text = textOf(file.bytes);
  const { format, fields } = text ? receiptFields(text) : NOT_READ;
  const byHash = text.toLowerCase().includes(filed.filingSha256);
  const otherHash = byHash ? undefined : valuesOf(fields, HASH).find((hash) => /^[0-9a-f]{64}$/i.test(hash));
  const byName = !otherHash && mentions(text, filed.filingName);
  const tie = byName ? 'file_name' : null;
  const receipt: ReceiptEvidence = {
    status: 'supplied',
    format,
    names_filing_by: byHash ? 'sha256' : tie,
    stated_status: soleValue(fields, STATUS),
    stated_reference: soleValue(fields, REFERENCE),
    stated_time: soleValue(fields, TIME),
    member: file.member,
  };
  const otherFiling = (message: string) =>
    gap('RECEIPT_OTHER_FILING', file.name, message, 'Supply the receipt for this filing in a supplement.');
  if (otherHash) {
    const message = `The receipt names the hash ${otherHash}, but the filing has the SHA-256 ${filed.filingSha256}.`;
    return { receipt, gaps: [otherFiling(message)], findings: [] };
  }
  // A portal may rename what it receives, so another name does not set a rejection aside as another hash does.
  const otherName = byHash || byName ? undefined : valuesOf(fields, FILE_NAME).find((name) => FILING_ENDING.test(name));
  const refusal = valuesOf(fields, STATUS).find((status) => REFUSAL.test(status));
  return {
    receipt,
    gaps: otherName ? [otherFiling(`The receipt names the file ${otherName}, not ${filed.filingName}.`)] : [],
    findings: refusal ? [rejected(file, refusal)] : [],
  };
}

function rejected({ name }: SourceFile, status: string): Finding {
  const message = `The receipt states the status "${status}".`;
  return finding('RECEIPT_REJECTED', name, message, 'Read the receipt, correct the filing and resubmit.');
}

/** Empty for a document, an archive or anything too large to be a receipt. */
function textOf(bytes: Buffer): string {
  const text = bytes.length > MAX_BYTES ? '' : decodeText(bytes).trim();
  return text.startsWith('%PDF') || text.includes('\0') ? '' : text;
}

function valuesOf(fields: readonly Field[], name: RegExp): string[] {
  const named = fields.filter(([key]) => name.test(key.toLowerCase().replace(/[^a-z0-9]/g, '')));
  const values = distinct(named.map(([, text]) => text.trim()));
  return values.map((value) => (value.length > MAX_FIELD_LENGTH ? `${value.slice(0, MAX_FIELD_LENGTH)}…` : value));
}

function soleValue(fields: readonly Field[], name: RegExp): string | null {
  const [value, second] = valuesOf(fields, name);
  return value && second === undefined ? value : null;
}

/** `old-filing.zip` and `filing.zip.bak` are not `filing.zip`. */
function mentions(text: string, name: string): boolean {
  const literal = name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(String.raw`(?<![\w.-])${literal}(?![\w-]|\.\w)`).test(text);
}
