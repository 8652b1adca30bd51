import { resolve } from 'node:path';
import { errorKeyOf, failureOf } from '../../archive/damage.js';
import { sha256 } from '../../base/hash.js';
import { saveFile } from '../../base/save-file.js';
import type { ExportResult } from '../../format/generated/types.js';
import { type ImpactQuery, type ImpactSearch, searchImpact, searchWithin } from '../../questions/impact/impact.js';
import { impactExport } from '../../views/export/impact-export.js';
import { formatOf, TABLE_FORMATS } from '../../views/export/save-table.js';
import { type LetterOptions, REPLY_FORMATS, type ReplyFormat, writeLetter } from '../../views/letter/letter.js';
import { impactLines } from '../../views/terminal/impact.js';
import { noticeLines } from '../../views/terminal/notices.js';
import { existingArchive } from '../../wiring/archives.js';
import { readSettings } from '../../wiring/read-settings.js';
import { draftLines } from '../draft-lines.js';
import { type ExportFlags, printExport } from '../export.js';
import { openNamedBundle } from '../named-bundle.js';
import { printFailure, printResult, showProgress } from '../output.js';
import { unreadLines } from '../unread-lines.js';

type ImpactFlags = ExportFlags & LetterOptions & Omit<ImpactQuery, 'table'> & { bundle?: string };

async function ask(query: ImpactQuery, flags: ImpactFlags): Promise<ImpactSearch> {
  if (flags.bundle === undefined) return searchImpact(existingArchive(await readSettings(flags, process.env)), query);
  const { bundle, archive } = await openNamedBundle(flags.bundle, flags);
  return searchWithin(bundle, query, archive);
}

async function saveLetter(search: ImpactSearch, file: string, format: ReplyFormat, flags: ImpactFlags): Promise<void> {
  const { impactLetter } = await import('../../views/letter/impact/impact-letter.js');
  const letter = await writeLetter(await impactLetter(search), format, flags);
  await saveFile(file, [letter]);
  const { bundles, problems = [], gaps } = search.impact;
  const result: ExportResult = {
    path: resolve(file),
    rows: bundles.length,
    gaps: [...problems, ...gaps],
    sha256: sha256(letter),
  };
  printResult(flags, result, (saved) => [...draftLines(saved.path, flags), ...noticeLines('Gaps', saved.gaps)]);
}

export async function runImpact(table: string, flags: ImpactFlags): Promise<void> {
  const { output } = flags;
  const format = output === undefined ? undefined : formatOf(output, [...TABLE_FORMATS, ...REPLY_FORMATS]);
  const letterFormat = REPLY_FORMATS.find((one) => one === format);
  showProgress('Searching');
  const search = await ask({ ...flags, table }, flags);
  const { impact } = search;
  const { problems = [], gaps } = impact;
  const failure = failureOf(problems);
  const lines = () => [...unreadLines(problems), ...impactLines(impact)];
  if (output === undefined) printResult(flags, { ...impact, ...errorKeyOf(failure) }, lines);
  else if (letterFormat) await saveLetter(search, output, letterFormat, flags);
  else await printExport(flags, output, impactExport(impact), () => [...problems, ...gaps]);
  // A script must not take a mistyped name for a table on which nothing depends.
  if (impact.dataset === null && impact.bundles.length === 0) process.exitCode = 1;
  if (failure) printFailure(failure);
}
