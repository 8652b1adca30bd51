import { remembered } from '../base/collections.js';
import type { Problem } from '../bundle/problems.js';
import { seriesMissing, versionMissing, versionReplaced } from './archive-problems.js';
import { versionKey } from './keys.js';

/** The id of each version by folder; null where the version is there but has no readable id. */
export type Holdings = Map<string, Map<number, string | null>>;

export function hold(holdings: Holdings, folder: string, version: number, id: string | null): void {
  remembered(holdings, folder, () => new Map()).set(version, id);
}

/** The problem, if the archive no longer holds a version that `witness` saw. */
export function lossOf(holdings: Holdings, folder: string, version: number, id: string, witness: string): Problem[] {
  const versions = holdings.get(folder);
  const key = versionKey(folder, version);
  if (!versions) return [seriesMissing(folder, `${witness} saw version ${version}`)];
  if (!versions.has(version)) return [versionMissing(key, `${witness} saw it`)];
  const actual = versions.get(version);
  return actual && actual !== id ? [versionReplaced(key, `${witness} saw the id ${id}`)] : [];
}

/** The first number of each run of versions that is missing before a later one. */
export function holes(holdings: Holdings): Problem[] {
  const problems: Problem[] = [];
  for (const [folder, ids] of holdings) {
    let expected = 1;
    for (const version of [...ids.keys()].sort((a, b) => a - b)) {
      if (version > expected)
        problems.push(versionMissing(versionKey(folder, expected), `the next is version ${version}`));
      expected = version + 1;
    }
  }
  return problems;
}

/** The problem, if what lies before a version has another id than the one that it names. */
export function brokenLink(holdings: Holdings, folder: string, version: number, named: string | null): Problem[] {
  const actual = holdings.get(folder)?.get(version - 1);
  if (!actual || actual === named) return [];
  return [versionReplaced(versionKey(folder, version - 1), `version ${version} follows one with the id ${named}`)];
}
