import { resolve } from 'node:path';
import { sha256 } from '../../base/hash.js';
import { saveFile } from '../../base/save-file.js';
import type { ReplyResult } from '../../format/generated/types.js';
import { parseQueries } from '../../questions/trace/where.js';
import { formatOf } from '../../views/export/save-table.js';
import { draftLetter } from '../../views/letter/draft.js';
import { type LetterOptions, REPLY_FORMATS } from '../../views/letter/letter.js';
import { draftLines } from '../draft-lines.js';
import { openNamedBundle } from '../named-bundle.js';
import type { Flags } from '../options.js';
import { printResult } from '../output.js';

export async function runReply(
  reference: string,
  cells: string[],
  flags: Flags & LetterOptions & { where?: string[]; compare?: string; output: string },
): Promise<void> {
  const format = formatOf(flags.output, REPLY_FORMATS);
  const queries = parseQueries(cells, flags.where);
  const { bundle, archive } = await openNamedBundle(reference, flags);
  const compare = flags.compare === undefined ? undefined : (await openNamedBundle(flags.compare, flags)).bundle;
  const letter = await draftLetter(bundle, queries, format, { archive, compare, cover: flags.cover });
  await saveFile(flags.output, [letter]);
  const result: ReplyResult = { path: resolve(flags.output), sha256: sha256(letter), bundle_id: bundle.id };
  printResult(flags, result, ({ path }) => draftLines(path, flags));
}
