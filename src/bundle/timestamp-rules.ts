import { OctetString, Sequence } from 'asn1js';
import { AlgorithmIdentifier, Certificate, ExtKeyUsage, getCrypto, SignedData, TimeStampResp, TSTInfo } from 'pkijs';
import { messageOf } from '../base/errors.js';
import { instantOf, shortInstant } from '../base/time.js';
import type { TimestampVerdict } from '../format/generated/types.js';
import { problem } from '../format/notices.js';
import { assertPathToRoot } from './certificate-path.js';
import { TIMESTAMP } from './layout.js';
import { FETCH_AGAIN, type Problem } from './problems.js';

export const SHA256_OID = '2.16.840.1.101.3.4.2.1';
const TST_INFO = '1.2.840.113549.1.9.16.1.4';
const SIGNING_CERTIFICATE = '1.2.840.113549.1.9.16.2.12';
const SIGNING_CERTIFICATE_V2 = '1.2.840.113549.1.9.16.2.47';
const EXTENDED_KEY_USAGE = '2.5.29.37';
const TIME_STAMPING = '1.3.6.1.5.5.7.3.8';
const COMMON_NAME = '2.5.4.3';
const GRANTED = [0, 1];
// Enough for a leaf, its intermediates and cross-signed roots.
const MOST_CERTIFICATES = 10;

const bufferOf = (bytes: Uint8Array) => new Uint8Array(bytes).buffer;

/** The parts of an authority's reply. Throws a plain error with the reason if it holds no granted token. */
export function parseTimestamp(reply: Uint8Array): { signed: SignedData; stamp: TSTInfo } {
  const { status, timeStampToken } = TimeStampResp.fromBER(bufferOf(reply));
  if (!GRANTED.includes(status.status) || !timeStampToken) throw new Error(`it is a refusal (status ${status.status})`);
  const signed = new SignedData({ schema: timeStampToken.content });
  const { eContentType, eContent } = signed.encapContentInfo;
  if (eContentType !== TST_INFO || !eContent || signed.signerInfos.length !== 1) throw new Error('it holds no token');
  if ((signed.certificates?.length ?? 0) > MOST_CERTIFICATES)
    throw new Error(`it is over the limit of ${MOST_CERTIFICATES} certificates`);
  return { signed, stamp: TSTInfo.fromBER(eContent.getValue()) };
}

async function signerOf(signed: SignedData, data: Uint8Array): Promise<Certificate> {
  const result = await signed.verify({ signer: 0, data: bufferOf(data), extendedMode: true });
  if (!result.signatureVerified || !result.signerCertificate) throw new Error("the authority's signature does not fit");
  return result.signerCertificate;
}

// RFC 3161, section 2.3: any other certificate under the same root, such as a web server's, must not do.
function assertForTimestamps(certificate: Certificate): void {
  const usage = certificate.extensions?.find((extension) => extension.extnID === EXTENDED_KEY_USAGE);
  const purposes = usage?.parsedValue instanceof ExtKeyUsage ? usage.parsedValue.keyPurposes : [];
  if (!usage?.critical || purposes.join() !== TIME_STAMPING) throw new Error('its certificate is not for timestamps');
}

// RFC 5816: the signed attributes name the certificate by its hash, so that it cannot be exchanged.
async function assertNamed(certificate: Certificate, signed: SignedData): Promise<void> {
  const attribute = signed.signerInfos[0]?.signedAttrs?.attributes.find(
    ({ type }) => type === SIGNING_CERTIFICATE || type === SIGNING_CERTIFICATE_V2,
  );
  const inside = (node: unknown) => (node instanceof Sequence ? node.valueBlock.value : []);
  const fields = inside(inside(inside(attribute?.values[0])[0])[0]);
  let algorithm = attribute?.type === SIGNING_CERTIFICATE ? 'SHA-1' : 'SHA-256';
  if (fields[0] instanceof Sequence)
    algorithm = getCrypto(true).getAlgorithmByOID(
      new AlgorithmIdentifier({ schema: fields[0] }).algorithmId,
      true,
    ).name;
  const actual = new Uint8Array(await crypto.subtle.digest(algorithm, certificate.toSchema().toBER()));
  const named = fields.find((field) => field instanceof OctetString)?.valueBlock.valueHexView;
  if (named?.join() !== actual.join()) throw new Error('its certificate is not the one that it names');
}

async function readGenuine(reply: Uint8Array, data: Uint8Array) {
  const { signed, stamp } = parseTimestamp(reply);
  if (stamp.messageImprint.hashAlgorithm.algorithmId !== SHA256_OID) throw new Error('it is not over a SHA-256');
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bufferOf(data)));
  if (stamp.messageImprint.hashedMessage.valueBlock.valueHexView.join() !== digest.join())
    throw new Error("it was issued for something other than this bundle's signature");
  const certificate = await signerOf(signed, data);
  assertForTimestamps(certificate);
  await assertNamed(certificate, signed);
  const name = certificate.subject.typesAndValues.find(({ type }) => type === COMMON_NAME)?.value.valueBlock.value;
  const claim = { time: shortInstant(instantOf(stamp.genTime)), authority: typeof name === 'string' ? name : null };
  const carried = (signed.certificates ?? []).filter((each) => each instanceof Certificate);
  return { claim, certificate, carried, at: stamp.genTime };
}

/** Judges an RFC 3161 reply over `data`. Without roots a genuine one is `unconfirmed`. */
export async function judgeTimestamp(
  reply: Uint8Array,
  data: Uint8Array,
  roots: readonly Uint8Array[],
): Promise<{ verdict: TimestampVerdict; problem?: Problem }> {
  let genuine: Awaited<ReturnType<typeof readGenuine>>;
  try {
    genuine = await readGenuine(reply, data);
  } catch (error) {
    const message = `The timestamp is not valid: ${messageOf(error)}.`;
    const fault = problem('TIMESTAMP_INVALID', TIMESTAMP, message, FETCH_AGAIN);
    return { verdict: { status: 'invalid', time: null, authority: null }, problem: fault };
  }
  const { claim, certificate, carried, at } = genuine;
  if (roots.length === 0) return { verdict: { status: 'unconfirmed', ...claim } };
  try {
    const anchors = roots.map((root) => Certificate.fromBER(bufferOf(root)));
    await assertPathToRoot(certificate, carried, anchors, at);
    return { verdict: { status: 'valid', ...claim } };
  } catch (error) {
    const message = `As of ${claim.time}, the authority's certificate leads to no trusted root (${messageOf(error)}).`;
    const remedy = "Trust the root certificate that the bank's authority used then, or do not rely on the time.";
    const fault = problem('TIMESTAMP_UNTRUSTED', TIMESTAMP, message, remedy);
    return { verdict: { status: 'invalid', ...claim }, problem: fault };
  }
}
