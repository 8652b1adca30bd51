import { SEALING_MS } from '../archive/survey.js';
import { sha256 } from '../base/hash.js';
import type { Signer, Timestamper } from '../base/storage-ports.js';
import { nodeRuntime } from '../bundle/node-runtime.js';
import { readTrust } from '../bundle/trust.js';
import { failed, notConfigured, notTested, type Outcome, type Outcomes, passed, unlessFailing } from './outcome.js';

// This is no manifest, so its signature can never pass for a seal.
const MESSAGE = Buffer.from('A test by corep-evidence doctor. It seals nothing.\n');
const KEY_REMEDY =
  'Give --signing-key a P-256 key: a PEM file without a passphrase, or kms:ID with AWS_REGION and the rights kms:GetPublicKey and kms:Sign.';
const AUTHORITY_REMEDY = 'Check --timestamp-url. While it is set and fails, packaging stores nothing.';

async function checkTrust(keys: readonly string[] | undefined, fingerprint: string | undefined): Promise<Outcome> {
  const remedy = "Add the signing key's public half or fingerprint to trust, and keep earlier keys there.";
  if (!keys?.length) return notConfigured('No key is trusted, so verify cannot confirm a signer.', remedy);
  return unlessFailing(
    async () => {
      const { fingerprints } = await readTrust({ keys });
      if (!fingerprint) return notTested('There is no working key to look for.', 'See to the signing key first.');
      return fingerprints.includes(fingerprint)
        ? passed('The signing key is trusted.')
        : failed('The signing key is not among the trusted keys, so verify would refuse new bundles.', remedy);
    },
    ({ message }) => failed(message, remedy),
  );
}

async function trySigning(signer: Signer): Promise<{ outcome: Outcome; fingerprint?: string }> {
  const publicKey = await signer.publicKey();
  if (!(await nodeRuntime.verifies(publicKey, await signer.sign(MESSAGE), MESSAGE)))
    return { outcome: failed("A test signature does not fit the key's public half.", KEY_REMEDY) };
  const fingerprint = sha256(publicKey);
  return { outcome: passed(`It signs. Its fingerprint is ${fingerprint}.`), fingerprint };
}

export async function checkKey(
  signer: Signer | undefined,
  trust: readonly string[] | undefined,
): Promise<Outcomes<'signing_key' | 'trust'>> {
  const unset = 'No key is set. For a folder, package uses one of your own; for a bucket, it will not run.';
  const { outcome, fingerprint } = signer
    ? await unlessFailing(
        () => trySigning(signer),
        ({ message }) => ({ outcome: failed(message, KEY_REMEDY), fingerprint: undefined }),
      )
    : { outcome: notConfigured(unset, KEY_REMEDY), fingerprint: undefined };
  return { signing_key: outcome, trust: await checkTrust(trust, fingerprint) };
}

async function judge(reply: Uint8Array, roots: readonly Uint8Array[]) {
  return (await import('../bundle/timestamp-rules.js')).judgeTimestamp(reply, MESSAGE, roots);
}

async function tryStamping(authority: Timestamper, now: () => Date): Promise<{ outcome: Outcome; reply?: Uint8Array }> {
  const reply = await authority.stamp(MESSAGE);
  const { verdict, problem } = await judge(reply, []);
  if (problem) return { outcome: failed(problem.message, AUTHORITY_REMEDY) };
  const given = `${verdict.authority ?? 'The authority'} gave a timestamp of ${verdict.time}`;
  if (Math.abs(Date.parse(verdict.time ?? '') - now().getTime()) <= SEALING_MS)
    return { outcome: passed(`${given}.`), reply };
  const message = `${given}, hours from this machine's clock. An audit would report new bundles as backdated.`;
  return { outcome: failed(message, 'Correct whichever clock is wrong.'), reply };
}

async function checkRoots(files: readonly string[] | undefined, reply: Uint8Array | undefined): Promise<Outcome> {
  const remedy = "Give the authority's root certificate with --timestamp-roots.";
  if (!files?.length) return notConfigured('No root is trusted, so verify cannot confirm a timestamp.', remedy);
  return unlessFailing(
    async () => {
      const { timestampRoots } = await readTrust({ timestampRoots: files });
      if (!reply) return notTested('There is no timestamp to test them on.', 'See to the authority first.');
      const { problem } = await judge(reply, timestampRoots);
      return problem ? failed(problem.message, remedy) : passed("The authority's certificate leads to a trusted root.");
    },
    ({ message }) => failed(message, remedy),
  );
}

export async function checkTimestamps(
  connect: (() => Timestamper) | undefined,
  roots: readonly string[] | undefined,
  now: () => Date,
): Promise<Outcomes<'timestamp_authority' | 'timestamp_roots'>> {
  const unset = "No authority is set, so a bundle's date rests on this machine's clock.";
  const { outcome, reply } = connect
    ? await unlessFailing(
        () => tryStamping(connect(), now),
        ({ message }) => ({ outcome: failed(message, AUTHORITY_REMEDY), reply: undefined }),
      )
    : { outcome: notConfigured(unset, 'Give an RFC 3161 authority with --timestamp-url.'), reply: undefined };
  return { timestamp_authority: outcome, timestamp_roots: await checkRoots(roots, reply) };
}
