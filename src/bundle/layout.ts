export const REPORT = 'START-HERE.html';
export const DECLARATION = 'bagit.txt';
export const BAG_INFO = 'bag-info.txt';
export const MANIFEST = 'manifest-sha256.txt';
export const TAG_MANIFEST = 'tagmanifest-sha256.txt';
export const SIGNATURE = 'seal/signature.der';
export const SIGNER_KEY = 'seal/signer.pem';
export const TIMESTAMP = 'seal/timestamp.tsr';

/** The files that no manifest can list, since they are made from the manifests. */
export const UNLISTED: readonly string[] = [TAG_MANIFEST, SIGNATURE, SIGNER_KEY, TIMESTAMP];

/** The folder in which an extract carries the tag files and the seal of the bundle that it was cut from. */
export const ORIGINAL = 'data/original/';

export const DECLARATION_TEXT = 'BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n';

const PART = /^[A-Za-z0-9._-]+$/;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** Whether a file or folder can have this name on Linux, macOS and Windows, and in `sha256sum` without escapes. */
export function isPortableName(name: string): boolean {
  return PART.test(name) && !name.endsWith('.') && !WINDOWS_DEVICE.test(name);
}

export function isMemberPath(path: string): boolean {
  return path.split('/').every(isPortableName);
}
