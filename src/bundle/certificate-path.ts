import { type Certificate, CertificateChainValidationEngine } from 'pkijs';

async function issuerAmong(candidates: readonly Certificate[], certificate: Certificate, at: Date) {
  for (const candidate of candidates) {
    const inForce = candidate.notBefore.value <= at && at <= candidate.notAfter.value;
    if (inForce && candidate.subject.isEqual(certificate.issuer) && (await certificate.verify(candidate)))
      return candidate;
  }
  return undefined;
}

/**
 * Throws a plain error with the reason unless `leaf` leads to one of `roots` as of `at`. The path is laid here and
 * pkijs only judges it: its own search has no guard against certificates that issue each other, and takes for the
 * leaf whichever certificate is last once duplicates are dropped.
 */
export async function assertPathToRoot(
  leaf: Certificate,
  carried: readonly Certificate[],
  roots: readonly Certificate[],
  at: Date,
): Promise<void> {
  const issuers = new Map<Certificate, Certificate>();
  let top = leaf;
  while (!roots.includes(top)) {
    const unused = carried.filter((certificate) => certificate !== top && !issuers.has(certificate));
    const issuer = await issuerAmong([...roots, ...unused], top, at);
    if (!issuer) throw new Error('none that was in force then issued it');
    issuers.set(top, issuer);
    top = issuer;
  }
  const engine = new CertificateChainValidationEngine({
    trustedCerts: [top],
    certs: [...issuers.keys()].reverse(),
    checkDate: at,
    findIssuer: async (certificate) => [issuers.get(certificate) ?? []].flat(),
  });
  const { result, resultMessage, certificatePath } = await engine.verify();
  if (!result) throw new Error(resultMessage);
  if (certificatePath?.[0] !== leaf) throw new Error('it appears twice in its own path');
}
