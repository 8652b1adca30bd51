import { EvidenceError } from '../base/errors.js';
import { compareText } from '../base/json.js';
import { isMemberPath, MANIFEST, UNLISTED } from './layout.js';
import { requireWithin } from './limits.js';

/** SHA-256 digests by member path. */
export type Digests = Map<string, string>;

const LINE = /^([0-9a-f]{64}) {2}(.+)$/;

export function manifestText(digests: Digests): string {
  const sorted = [...digests].sort(([a], [b]) => compareText(a, b));
  return sorted.map(([path, digest]) => `${digest}  ${path}\n`).join('');
}

/** Throws BUNDLE_ALTERED for a manifest that no packager could have written. */
export function parseManifest(name: string, text: string): Digests {
  const digests: Digests = new Map();
  for (let start = 0, number = 1; start < text.length; number++) {
    requireWithin('entries', number, name);
    const end = text.indexOf('\n', start);
    const line = end < 0 ? '' : text.slice(start, end);
    const [, digest, path] = LINE.exec(line) ?? [];
    const fault = (reason: string) => new EvidenceError('BUNDLE_ALTERED', `Line ${number} of ${name} ${reason}.`);
    if (!digest || !path) throw fault('is not a digest, two spaces, a path and a line feed');
    requireWithin('pathLength', path.length, `Line ${number} of ${name}`);
    const belongs = path.startsWith('data/') === (name === MANIFEST) && !UNLISTED.includes(path);
    if (!isMemberPath(path) || !belongs) throw fault('has a path that this manifest may not list');
    if (digests.has(path)) throw fault(`lists ${path} again`);
    digests.set(path, digest);
    start = end + 1;
  }
  return digests;
}
