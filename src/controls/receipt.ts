import type { ReceiptEvidence } from '../model/generated/types.js';
import { finding, gap, type Remarks } from '../model/notices.js';
import type { SourceFile } from '../model/source-file.js';
import { decodeText } from '../model/text.js';
import { type Field, NOT_READ, receiptFields } from './receipt-fields.js';

export interface FiledFile {
  filingSha256: string;
  /** The filing's file name, without folders. */
  filingName: string;
}

const MAX_BYTES = 1 << 20;
const MAX_FIELD_LENGTH = 200;
const STATUS = /^(?:filing|submission|overall)?(?:status|result|outcome)$/;
const REFERENCE = /^(?:(?:filing|submission|receipt)?reference(?:id|number)?|receipt(?:id|number))$/;
const TIME = /^(?:(?:received|accepted)(?:at|on)?|timestamp|time|date)$/;
const HASH = /^(?:filing|file)?(?:sha256|hash|checksum)$/;
const REFUSAL = /^(?:rejected|refused|failed|invalid|not[ _-]accepted)\b/i;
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
  const hash = soleValue(fields, HASH) ?? '';
  const otherFile = !byHash && /^[0-9a-f]{64}$/i.test(hash);
  const receipt: ReceiptEvidence = {
    status: 'supplied',
    format,
    names_filing_by: byHash ? 'sha256' : !otherFile && mentions(text, filed.filingName) ? 'file_name' : null,
    stated_status: soleValue(fields, STATUS),
    stated_reference: soleValue(fields, REFERENCE),
    stated_time: soleValue(fields, TIME),
    member: file.member,
  };
  const { gaps, findings }: Remarks = { gaps: [], findings: [] };
  if (otherFile) {
    const message = `The receipt names the hash ${hash}, but the filing has the SHA-256 ${filed.filingSha256}.`;
    gaps.push(gap('RECEIPT_OTHER_FILING', file.name, message, 'Supply the receipt for this filing in a supplement.'));
  } else if (REFUSAL.test(receipt.stated_status ?? '')) {
    const message = `The receipt states the status "${receipt.stated_status}".`;
    findings.push(
      finding('RECEIPT_REJECTED', file.name, message, 'Read the receipt, correct the filing and resubmit.'),
    );
  }
  return { receipt, gaps, findings };
}

/** Empty for a document, an archive or anything too large to be a receipt. */
function textOf(bytes: Buffer): string {
  const text = bytes.length > MAX_BYTES ? '' : decodeText(bytes).trim();
  return text.startsWith('%PDF') || text.includes('\0') ? '' : text;
}

function soleValue(fields: readonly Field[], name: RegExp): string | null {
  const named = fields.filter(([key]) => name.test(key.toLowerCase().replace(/[^a-z0-9]/g, '')));
  const [value, second] = new Set(named.map(([, text]) => text.trim()));
  return value && second === undefined && value.length <= MAX_FIELD_LENGTH ? value : null;
}

/** `old-filing.zip` and `filing.zip.bak` are not `filing.zip`. */
function mentions(text: string, name: string): boolean {
  const literal = name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(String.raw`(?<![\w.-])${literal}(?![\w-]|\.\w)`).test(text);
}
