import { readTrust } from '../bundle/trust.js';
import { verifyBundle } from '../bundle/verify-bundle.js';
import type { Verification } from '../format/generated/types.js';
import { archiveOf, locateBundle } from './archives.js';
import type { Settings } from './settings.js';

/** The keys and timestamp roots that the settings name. */
export function trustOf({ trust, timestampRoots }: Settings): ReturnType<typeof readTrust> {
  return readTrust({ keys: trust, timestampRoots });
}

/** Verifies a named bag. With `against`, it must be an extract that says what that bundle says. */
export async function verifyNamed(reference: string, settings: Settings, against?: string): Promise<Verification> {
  const trust = await trustOf(settings);
  const archive = archiveOf(settings);
  const ranges = await locateBundle(reference, archive);
  if (against === undefined) return verifyBundle(ranges, trust);
  const { verifyAgainst } = await import('../packaging/extract/compare.js');
  return verifyAgainst(ranges, await locateBundle(against, archive), trust);
}
