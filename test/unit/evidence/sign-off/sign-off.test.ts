import { describe, expect, it } from 'vitest';
import { approvalEvidence } from '../../../../src/evidence/sign-off/approvals.js';
import { receiptEvidence } from '../../../../src/evidence/sign-off/receipt.js';
import type { ApprovalRequest } from '../../../../src/format/generated/types.js';
import { codes, fitting, source } from '../control-samples.js';

const [FILED, OTHER] = ['ab'.repeat(32), 'cd'.repeat(32)];

describe('approvals', () => {
  const preparer = { role: 'preparer', by: 'reporting-team', at: '2026-05-11T10:00:00+02:00', filing_sha256: FILED };
  const approver = { ...preparer, role: 'approver', by: 'finance-control', filing_sha256: FILED.toUpperCase() };
  const check = (approvals?: ApprovalRequest[], submittedAt: string | null = '2026-05-11T09:30:00Z') => {
    const result = approvalEvidence({
      approvals,
      filingSha256: FILED,
      submittedAt,
      member: 'data/sources/request.json',
    });
    return { ...fitting('approvals', result.approvals), codes: codes(result) };
  };

  it('ties approvals to the filed bytes and calls the names asserted', () => {
    const entry = { covers: 'this_filing', after_submission: false };
    expect(check([preparer, approver])).toMatchObject({ identity: 'asserted', entries: [entry, entry], codes: [] });
  });

  it.each([
    [{ filing_sha256: OTHER }, 'finding APPROVAL_OTHER_FILING'],
    [{ by: 'Reporting Team' }, 'finding APPROVAL_SELF_CHECKED'],
    [{ at: '2026-05-11T09:30:01Z' }, 'finding APPROVAL_AFTER_SUBMISSION'],
    [{ filing_sha256: undefined }, 'gap APPROVAL_NOT_TIED'],
    [{ at: 'Monday' }, 'gap APPROVAL_TIME_UNREADABLE'],
  ])('answers an approval with %j by %s', (change, code) => {
    expect(check([preparer, { ...approver, ...change }]).codes).toEqual([code]);
  });

  it('lets one checker hold two roles, but not one name hold them all', () => {
    const reviewer = { ...approver, role: 'reviewer' };
    expect(check([preparer, approver, reviewer]).codes).toEqual([]);
    expect(check([approver, reviewer]).codes).toEqual(['finding APPROVAL_SELF_CHECKED']);
  });

  it('claims nothing that is unknown', () => {
    expect(check()).toMatchObject({ status: 'not_supplied', member: null });
    expect(check([preparer], null).entries[0].after_submission).toBeNull();
  });
});

describe('the receipt', () => {
  const read = (text?: string) => {
    const result = receiptEvidence(text === undefined ? undefined : source(text), {
      filingSha256: FILED,
      filingName: 'filing.zip',
    });
    return { ...fitting('receipt', result.receipt), codes: codes(result) };
  };

  it.each([
    [
      'xml',
      `<r:a xmlns:r="urn:x" reference="R-1"><r:Status>Accepted</r:Status><time>9:31</time><f sha256="${FILED}"/></r:a>`,
    ],
    ['json', JSON.stringify({ status: 'Accepted', reference: 'R-1', received_at: '9:31', file: { sha256: FILED } })],
    ['text', `Status: Accepted\r\nReference number: R-1\r\nReceived: 9:31\r\n${FILED.toUpperCase()}`],
  ])('quotes what a receipt in %s states', (format, text) => {
    const stated = { stated_status: 'Accepted', stated_reference: 'R-1', stated_time: '9:31' };
    expect(read(text)).toMatchObject({ format, names_filing_by: 'sha256', ...stated, codes: [] });
  });

  it.each([
    '<a><rule><status>failed</status></rule></a>',
    '<a><status>received</status><result>accepted</result></a>',
    '<!DOCTYPE a><a><status>accepted</status></a>',
    '<a><status>accepted</status>',
    '{"status": "accepted"',
    '%PDF-1.7\nStatus: accepted',
    undefined,
  ])('reads no status from %j', (text) => {
    expect(read(text)).toMatchObject({ stated_status: null, names_filing_by: null, codes: [] });
  });

  it('recognises the whole file name only', () => {
    expect(read('We received filing.zip.').names_filing_by).toBe('file_name');
    expect(read('We received old-filing.zip and filing.zip.bak').names_filing_by).toBeNull();
  });

  it.each([
    '<a><status>received</status><result>rejected</result></a>',
    'Status: Validation failed',
    '{"status": "RECEIVED", "validationStatus": "REJECTED_TECHNICAL"}',
  ])('reports the rejection in %s', (text) => {
    expect(read(text).codes).toEqual(['finding RECEIPT_REJECTED']);
  });

  it('doubts a receipt that names another file and not this one', () => {
    expect(read('Status: Accepted\nFile name: finrep.zip').codes).toEqual(['gap RECEIPT_OTHER_FILING']);
    expect(read(`Status: Accepted\nFile name: renamed.zip\nHash: ${FILED}`).codes).toEqual([]);
  });

  it('reports a rejection, and a receipt for other bytes', () => {
    expect(read('Status: REJECTED').codes).toEqual(['finding RECEIPT_REJECTED']);
    expect(read(`File: filing.zip\nSHA-256: ${OTHER}`)).toMatchObject({
      names_filing_by: null,
      codes: ['gap RECEIPT_OTHER_FILING'],
    });
  });
});
