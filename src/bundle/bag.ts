import { addTo } from '../base/collections.js';
import { EvidenceError } from '../base/errors.js';
import type { ZipEntry } from './bag-ports.js';
import { BAG_INFO, DECLARATION, MANIFEST, TAG_MANIFEST } from './layout.js';
import { requireWithin } from './limits.js';
import { entryUnsafe, fileAdded, fileDoubled, type Problem } from './problems.js';

/** The files of a ZIP, seen from the bag's own folder. */
export interface Bag {
  location: string;
  /** Every copy of each member. */
  files: Map<string, ZipEntry[]>;
  /** What the ZIP's directory alone shows to be wrong. */
  problems: Problem[];
  /** Folders and macOS attribute files. */
  ignored: ZipEntry[];
}

const LANDMARKS = [TAG_MANIFEST, BAG_INFO, MANIFEST, DECLARATION];
const MACOS_ATTRIBUTES = /^__MACOSX\/(.*\/)?\._[^/]*$/;

function leavesFolder(path: string): boolean {
  return /^(\/|[A-Za-z]:)/.test(path) || path.split('/').includes('..');
}

// Zipping again can drop the top folder or add another, so the bag is wherever most of its tag files are.
function bagFolder(location: string, paths: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const path of new Set(paths)) {
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    if (LANDMARKS.includes(path.slice(folder.length))) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  }
  const [best] = [...counts].sort(([a, inA], [b, inB]) => inB - inA || a.length - b.length);
  if (best) return best[0];
  throw new EvidenceError('BUNDLE_UNREADABLE', `${location} is a ZIP but not a bundle: it has no ${TAG_MANIFEST}.`);
}

export function locateBag(location: string, entries: readonly ZipEntry[]): Bag {
  requireWithin('entries', entries.length, location);
  requireWithin(
    'unpackedBytes',
    entries.reduce((sum, entry) => sum + entry.size, 0),
    location,
  );
  const bag: Bag = { location, files: new Map(), problems: [], ignored: [] };
  const plain: ZipEntry[] = [];
  for (const entry of entries) {
    requireWithin('pathLength', entry.path.length, `An entry of ${location}`);
    const path = entry.path.replace(/^(\.\/)+/, '');
    const unsafe = leavesFolder(path) ? 'has a path that leaves its folder' : entry.irregular;
    if (unsafe) bag.problems.push(entryUnsafe(path, unsafe));
    if (leavesFolder(path)) continue;
    if ((entry.path.endsWith('/') && entry.size === 0) || MACOS_ATTRIBUTES.test(path)) bag.ignored.push(entry);
    else plain.push({ ...entry, path });
  }
  const folder = bagFolder(
    location,
    plain.map((entry) => entry.path),
  );
  for (const entry of plain) {
    if (entry.path.startsWith(folder)) addTo(bag.files, entry.path.slice(folder.length), entry);
    else bag.problems.push(fileAdded(entry.path));
  }
  for (const [member, copies] of bag.files)
    if (copies.length > 1) bag.problems.push(fileDoubled(member, copies.length));
  return bag;
}
