import { distinct } from '../../base/collections.js';
import { counted, joined } from '../../base/wording.js';
import { outcomeOf } from '../../bundle/verify-rules.js';
import type { ExtractComparison, ExtractVerdict, Verification } from '../../format/generated/types.js';
import { moduleText } from '../../format/module-names.js';

const SIGNER = { trusted: 'trusted', untrusted: 'NOT TRUSTED', unconfirmed: 'unconfirmed' };
const TIME = { valid: 'valid', invalid: 'INVALID', unconfirmed: 'unconfirmed', absent: 'no timestamp' };
const GIVE_KEY = ": give the bank's public key with --trust";
const GIVE_ROOT = ": give the authority's root with --timestamp-roots";

const PAGE = { same: 'and its page is made from those statements', not_compared: 'but its page was NOT CHECKED' };

function againstLines(against: ExtractComparison | null): string[] {
  if (!against) return ['Against    not compared with the original: give it with --against'];
  if (!against.agrees)
    return [`Against    ${against.figures > 0 ? 'DIFFERS from' : 'NOT COMPARED with'} ${against.location}`];
  return [
    `Against    the original states all that it says of ${counted(against.figures, 'figure')}, ${PAGE[against.page]}`,
    ...against.not_checked.map((what) => `Not checked: ${what}`),
  ];
}

function originalLines({ original, against }: ExtractVerdict): string[] {
  const { bundle_id, sealed_at, signer, timestamp } = original;
  return [
    `Original   ${bundle_id}${sealed_at ? `, sealed ${sealed_at}` : ''}`,
    `  Signer   ${SIGNER[signer.status]}${signer.fingerprint ? ` (${signer.fingerprint})` : ''}`,
    `  Time     ${joined([TIME[timestamp.status], timestamp.time, timestamp.authority])}`,
    ...againstLines(against),
  ];
}

export function verificationLines({
  intact,
  signer,
  timestamp,
  problems,
  bundle_id,
  claims,
  files,
  extract,
}: Verification): string[] {
  const what = claims && [
    claims.entity,
    claims.module && moduleText(claims.module),
    claims.reference_date,
    extract
      ? `an EXTRACT of version ${extract.original.version}, not a whole bundle`
      : `version ${claims.version} (${claims.kind})`,
  ];
  // No key or root can confirm what is damaged.
  const advice = (status: string, text: string): string => (intact && status === 'unconfirmed' ? text : '');
  return [
    ...(what ? [`Claims     ${joined(what, '  ')}`] : []),
    ...(bundle_id ? [`${extract ? 'Extract id' : 'Bundle id '} ${bundle_id}`] : []),
    `Content    ${intact ? `intact (${counted(files, 'file')})` : 'ALTERED'}`,
    `Signer     ${SIGNER[signer.status]}${advice(signer.status, GIVE_KEY)}${signer.fingerprint ? ` (${signer.fingerprint})` : ''}`,
    `Time       ${joined([TIME[timestamp.status] + advice(timestamp.status, GIVE_ROOT), timestamp.time, timestamp.authority])}`,
    ...(extract ? originalLines(extract) : []),
    // Every altered file is named, however many there are.
    ...problems.flatMap(({ code, subject, message }) => ['', `${code}  ${subject}`, `  ${message}`]),
    ...distinct(problems.map(({ remedy }) => `Fix: ${remedy}`)),
  ];
}

export function verificationExit(verification: Verification): number {
  return { trusted: 0, failed: 1, unconfirmed: 4 }[outcomeOf(verification)];
}
