import { generateKeyPairSync, type KeyObject, sign } from 'node:crypto';

function der(tag: number, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  const size = body.length;
  const length = size < 128 ? [size] : size < 256 ? [0x81, size] : [0x82, size >> 8, size & 255];
  return Buffer.concat([Buffer.from([tag, ...length]), body]);
}

const hex = (text: string) => Buffer.from(text, 'hex');
const sequence = (...parts: Buffer[]) => der(0x30, ...parts);
const commonName = (name: string) => sequence(der(0x31, sequence(hex('0603550403'), der(0x0c, Buffer.from(name)))));
const VERSION_3_SERIAL_1 = hex('a003020102020101');
const ECDSA_SHA256 = sequence(hex('06082a8648ce3d040302'));
const IS_CA = sequence(hex('0603551d13'), der(0x04, sequence(hex('0101ff'))));
const FOR_LOOPBACK = sequence(hex('0603551d11'), der(0x04, sequence(der(0x87, hex('7f000001')))));
const VALIDITY = sequence(der(0x17, Buffer.from('200101000000Z')), der(0x18, Buffer.from('99991231235959Z')));

function certificate(subject: string, key: KeyObject, extension: Buffer, signer: KeyObject): string {
  const body = sequence(
    VERSION_3_SERIAL_1,
    ECDSA_SHA256,
    commonName('Test CA'),
    VALIDITY,
    commonName(subject),
    key.export({ type: 'spki', format: 'der' }),
    der(0xa3, sequence(extension)),
  );
  const signed = sequence(body, ECDSA_SHA256, der(0x03, hex('00'), sign('sha256', body, signer)));
  return `-----BEGIN CERTIFICATE-----\n${signed.toString('base64').replace(/.{64}(?=.)/g, '$&\n')}\n-----END CERTIFICATE-----\n`;
}

/** A new authority and a certificate from it for 127.0.0.1, made here so that no private key is committed. */
export function privateCa(): { ca: string; cert: string; key: string } {
  const [authority, server] = [0, 1].map(() => generateKeyPairSync('ec', { namedCurve: 'P-256' }));
  return {
    ca: certificate('Test CA', authority.publicKey, IS_CA, authority.privateKey),
    cert: certificate('Test server', server.publicKey, FOR_LOOPBACK, authority.privateKey),
    key: server.privateKey.export({ type: 'pkcs8', format: 'pem' }).toString(),
  };
}
