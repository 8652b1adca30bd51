import type { Store } from '../../base/storage-ports.js';
import type { OpenBundle } from '../../bundle/open-bundle.js';
import type { ResponseQuery } from '../../format/generated/types.js';
import { changeLetter } from './change/change-letter.js';
import { type LetterOptions, type ReplyFormat, writeLetter } from './letter.js';
import { draftReply } from './reply.js';

interface DraftOptions extends LetterOptions {
  archive?: Store;
  compare?: OpenBundle;
}

/** The letter on how some figures were made or, with a bundle to compare, on why they changed. */
export async function draftLetter(
  bundle: OpenBundle,
  queries: readonly ResponseQuery[],
  format: ReplyFormat,
  { archive, compare, cover }: DraftOptions,
): Promise<Buffer> {
  if (!compare) return draftReply(bundle, queries, format, archive, { cover });
  return writeLetter(await changeLetter([compare, bundle], queries, archive), format, { cover });
}
