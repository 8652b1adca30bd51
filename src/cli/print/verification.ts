import { outcomeOf } from '../../bundle/verify-rules.js';
import { distinct } from '../../model/collections.js';
import type { Verification } from '../../model/generated/types.js';
import { counted, joined } from '../../model/wording.js';

const SIGNER = {
  trusted: 'trusted',
  untrusted: 'NOT TRUSTED',
  unconfirmed: "unconfirmed: give the bank's public key with --trust",
};
const TIME = {
  valid: 'valid',
  invalid: 'INVALID',
  unconfirmed: "unconfirmed: give the authority's root with --timestamp-roots",
  absent: 'no timestamp',
};

export function verificationLines({
  intact,
  signer,
  timestamp,
  problems,
  bundle_id,
  claims,
  files,
}: Verification): string[] {
  const what = claims && [
    claims.entity,
    claims.module,
    claims.reference_date,
    `version ${claims.version} (${claims.kind})`,
  ];
  return [
    ...(what ? [`Claims     ${joined(what, '  ')}`] : []),
    ...(bundle_id ? [`Bundle id  ${bundle_id}`] : []),
    `Content    ${intact ? `intact (${counted(files, 'file')})` : 'ALTERED'}`,
    `Signer     ${SIGNER[signer.status]}${signer.fingerprint ? ` (${signer.fingerprint})` : ''}`,
    `Time       ${joined([TIME[timestamp.status], timestamp.time, timestamp.authority])}`,
    // Every altered file is named, however many there are.
    ...problems.flatMap(({ code, subject, message }) => ['', `${code}  ${subject}`, `  ${message}`]),
    ...distinct(problems.map(({ remedy }) => `Fix: ${remedy}`)),
  ];
}

export function verificationExit(verification: Verification): number {
  return { trusted: 0, failed: 1, unconfirmed: 4 }[outcomeOf(verification)];
}
