import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import picomatch from 'picomatch';
import { compareText } from '../base/json.js';
import { isHiddenEvidence, isLitter, type SkippedInput } from '../evidence/input-ports.js';

/** What a search for `pattern` below a folder passes over without a word, though it may be evidence. */
export async function skippedBelow(folder: string, pattern: string): Promise<SkippedInput[]> {
  const parts = pattern.split('/');
  const fits = picomatch(pattern, { dot: true });
  const isFound = picomatch(pattern);
  const above = parts.map((_, end) => parts.slice(0, end).join('/')).filter(Boolean);
  const mayHoldFit = picomatch(parts.at(-1) === '**' ? [...above, pattern] : above, { dot: true });
  const skipped: SkippedInput[] = [];
  const visited = new Set<string>();

  function skip(path: string, reason: SkippedInput['reason']): void {
    skipped.push({ name: [basename(folder), path].filter(Boolean).join('/'), location: join(folder, path), reason });
  }

  async function walk(below: string): Promise<void> {
    const location = join(folder, below);
    const entries = await readdir(location, { withFileTypes: true }).catch(() => undefined);
    if (!entries) return skip(below, 'folder');
    const real = await realpath(location);
    if (visited.has(real)) return;
    visited.add(real);
    for (const entry of entries) {
      const path = below ? `${below}/${entry.name}` : entry.name;
      if (isLitter(path) || !(fits(path) || mayHoldFit(path))) continue;
      const target = entry.isSymbolicLink() ? await stat(join(folder, path)).catch(() => undefined) : entry;
      if (!target) skip(path, 'link');
      else if (target.isDirectory() && mayHoldFit(path)) await walk(path);
      else if (target.isFile() && fits(path) && !isFound(path) && isHiddenEvidence(path)) skip(path, 'hidden');
    }
  }

  await walk('');
  return skipped.sort((a, b) => compareText(a.name, b.name));
}
