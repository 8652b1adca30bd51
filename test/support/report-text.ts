import { gunzipSync } from 'node:zlib';

/** What a member says of its evidence. A report's packed data is unpacked, and its fixed program is left out. */
export function evidenceText(member: Buffer | string): string {
  const text = String(member);
  if (!text.startsWith('<!doctype html>')) return text;
  const unpack = (_: string, data: string) => gunzipSync(Buffer.from(data, 'base64')).toString();
  return text.replace(/<script>.*?<\/script>/s, '').replace(/<script type="application\/gzip"[^>]*>([^<]*)/g, unpack);
}
