import { createHash } from 'node:crypto';
import type { KMSClientConfig } from '@aws-sdk/client-kms';
import { EvidenceError, messageOf } from '../base/errors.js';
import type { Signer } from '../base/storage-ports.js';
import { awsTimeouts } from './aws-timeouts.js';

const WRONG_KEY = [
  'NotFoundException',
  'InvalidArnException',
  'InvalidKeyUsageException',
  'UnsupportedOperationException',
];

async function openKey(id: string, config: KMSClientConfig) {
  const sdk = await import('@aws-sdk/client-kms');
  const region = /^arn:[^:]+:kms:([^:]+):/.exec(id)?.[1];
  const client = new sdk.KMSClient({ requestHandler: awsTimeouts(), ...(region ? { region } : {}), ...config });
  const { KeyId, PublicKey, KeySpec, KeyUsage } = await client.send(new sdk.GetPublicKeyCommand({ KeyId: id }));
  if (!PublicKey || KeySpec !== 'ECC_NIST_P256' || KeyUsage !== 'SIGN_VERIFY') {
    const message = `The KMS key ${id} is ${KeySpec} for ${KeyUsage}. Use an ECC_NIST_P256 key for SIGN_VERIFY.`;
    throw new EvidenceError('KEY_INVALID', message);
  }
  return {
    publicKey: PublicKey,
    async sign(message: Uint8Array): Promise<Uint8Array> {
      // KMS takes at most 4,096 bytes, so it gets the digest. An alias may move, so it gets the key's own ARN.
      const Message = createHash('sha256').update(message).digest();
      const { Signature } = await client.send(
        new sdk.SignCommand({ KeyId: KeyId ?? id, Message, MessageType: 'DIGEST', SigningAlgorithm: 'ECDSA_SHA_256' }),
      );
      if (!Signature) throw new Error('the reply has no signature');
      return Signature;
    },
  };
}

/** A key in AWS KMS, by id, ARN or alias. It needs `kms:GetPublicKey` and `kms:Sign`. */
export function kmsSigner(id: string, config: KMSClientConfig = {}): Signer {
  let key: Awaited<ReturnType<typeof openKey>> | undefined;
  async function withKey<T>(use: (opened: NonNullable<typeof key>) => T | Promise<T>): Promise<T> {
    try {
      key ??= await openKey(id, config);
      return await use(key);
    } catch (cause) {
      if (cause instanceof EvidenceError) throw cause;
      const code = cause instanceof Error && WRONG_KEY.includes(cause.name) ? 'KEY_INVALID' : 'SIGNING_UNAVAILABLE';
      throw new EvidenceError(code, `The KMS key ${id} could not be used (${messageOf(cause)}).`, { cause });
    }
  }
  return {
    publicKey: () => withKey((opened) => opened.publicKey),
    sign: (message) => withKey((opened) => opened.sign(message)),
  };
}
