// `sha256sum` ends its line with a dash for standard input.
const FINGERPRINT = /^(?:sha256)?([0-9a-f]{64})(?:\*?-)?$/;

/** The fingerprints in a text, however they are grouped. Undefined if it holds anything else but `#` comments. */
export function writtenFingerprints(text: string): string[] | undefined {
  const found: string[] = [];
  let pending = '';
  // A letter prints a fingerprint in groups, and may break it over lines.
  for (const line of text.toLowerCase().split(/[\r\n]/)) {
    pending += line.replace(/#.*/s, '').replace(/[:\s]/g, '');
    const fingerprint = FINGERPRINT.exec(pending)?.[1];
    if (!fingerprint) continue;
    found.push(fingerprint);
    pending = '';
  }
  return pending ? undefined : found;
}
