const BLOCK = /-----BEGIN ([A-Z0-9 ]+)-----([A-Za-z0-9+/=\s]*)-----END \1-----/g;
const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/;

export interface PemBlock {
  label: string;
  der: Uint8Array;
}

/** The well-formed blocks of a PEM text, and the text around them. */
export function splitPem(text: string): { blocks: PemBlock[]; rest: string } {
  const blocks: PemBlock[] = [];
  const rest = text.replace(BLOCK, (whole: string, label: string, body: string) => {
    const base64 = body.replace(/\s/g, '');
    if (base64.length % 4 !== 0 || !BASE64.test(base64)) return whole;
    blocks.push({ label, der: Uint8Array.from(atob(base64), (char) => char.charCodeAt(0)) });
    return '';
  });
  return { blocks, rest };
}

export function publicKeyPem(der: Uint8Array): string {
  const base64 = btoa(Array.from(der, (byte) => String.fromCharCode(byte)).join(''));
  return `-----BEGIN PUBLIC KEY-----\n${base64.replace(/.{1,64}/g, '$&\n')}-----END PUBLIC KEY-----\n`;
}
