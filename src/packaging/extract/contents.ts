import { bundleIdentity } from '../../archive/register.js';
import { shortInstant } from '../../base/time.js';
import type { OpenBundle } from '../../bundle/open-bundle.js';
import { nameOf } from '../../format/address.js';
import type { ExtractCell, ExtractedBundle, ExtractedFigure } from '../../format/generated/types.js';

/** How an extract names its original. Where the bank keeps that is not the reader's business. */
export function extractedBundle(bundle: OpenBundle): ExtractedBundle {
  const { location: _, ...identity } = bundleIdentity(bundle);
  const { format, toolVersion, sealedAt } = bundle.info;
  return { ...identity, format, tool_version: toolVersion, sealed_at: shortInstant(sealedAt) };
}

export function extractCell({ answer: { xbrl_fact: fact } }: ExtractedFigure): ExtractCell {
  return { cell: nameOf(fact), keys: fact.keys, label: fact.label };
}
