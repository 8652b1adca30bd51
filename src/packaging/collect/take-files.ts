import { join } from 'node:path';
import { CREDENTIALS } from '../../base/credentials.js';
import { EvidenceError } from '../../base/errors.js';
import { jsonBytes } from '../../base/json.js';
import { requireWithin } from '../../base/limits.js';
import type { InputFile } from '../../base/source-file.js';
import type { Filing } from '../../evidence/filing/filing.js';
import { openFiling } from '../../evidence/filing/open-filing.js';
import type { InputRef, Inputs } from '../../evidence/input-ports.js';
import type { EvidenceSource, ScreenContext } from '../../evidence/source.js';
import { FILE_SOURCES, type FileRole } from '../../evidence/sources.js';
import { MEMBERS } from '../../format/members.js';
import type { Gathering } from './gathering.js';
import type { Request } from './read-request.js';
import { screenedValue } from './statements.js';
import { KEPT_IN_TABLES, takeTable } from './take-tables.js';

export async function takeFiling(request: Request, inputs: Inputs, gathering: Gathering): Promise<Filing> {
  const typed = request.values.filing;
  const [file, second] = await inputs.find(typed);
  if (!file || second) {
    const problem = file ? 'stands for several files' : 'does not exist';
    throw new EvidenceError(
      'FILING_UNREADABLE',
      `${request.name}: the filing ${typed} ${problem}. Name the one file that was sent, relative to the request.`,
    );
  }
  requireWithin('filingBytes', file.size, typed);
  const { member, name } = await gathering.takeWhole('filing', { ...file, name: file.name.replace(/^.*\//, '') });
  return openFiling(join(gathering.folder, member), name);
}

/** The files that the request names for a kind. Several, where the kind takes one, are a gap. */
async function findFiles(role: FileRole, source: EvidenceSource, paths: string[], gathering: Gathering) {
  const files = await gathering.find(role, paths);
  if (source.files === 'many' || files.length <= 1) return files;
  const message = `${paths.join()} stands for ${files.length} files, and ${role} takes one.`;
  gathering.fail(role, paths.join(), new EvidenceError('INPUT_UNREADABLE', message));
  return [];
}

async function takeUnopened(role: FileRole, files: InputRef[], gathering: Gathering): Promise<void> {
  for (const file of files)
    await gathering.attempt(role, file.name, async () => {
      requireWithin('attachmentBytes', file.size, file.name);
      await gathering.takeWhole(role, file);
    });
}

/** Takes the files that some paths stand for. `table` is set for a mart's export. */
async function takeNamed(
  [role, source]: [FileRole, EvidenceSource],
  { paths, table }: { paths: string[]; table?: string },
  context: ScreenContext,
  gathering: Gathering,
): Promise<void> {
  const { screen } = source;
  if (screen === 'own step') return;
  const files = await findFiles(role, source, paths, gathering);
  if (screen === 'never') return takeUnopened(role, files, gathering);
  const screenFile = async (file: InputFile) => screen(file, context);
  if (!KEPT_IN_TABLES.includes(role)) return gathering.takeScreened(role, files, screenFile);
  const { encoding } = context.request;
  for (const ref of files) await takeTable({ role, ref, table, encoding }, screenFile, gathering);
}

/** Takes the files of every kind of evidence that has no collection step of its own. */
export async function takeFiles(context: ScreenContext, gathering: Gathering): Promise<void> {
  const { request } = context;
  for (const kind of FILE_SOURCES) {
    const [, source] = kind;
    const exports = source.exports?.(request) ?? [];
    if (exports.length === 0) await takeNamed(kind, { paths: source.paths.of(request) }, context, gathering);
    for (const { table, file } of exports) {
      const known = gathering.gaps.length;
      await takeNamed(kind, { paths: [file], table }, context, gathering);
      // A later export of the table closes these gaps, whatever its file is called.
      for (const { gap } of gathering.gaps.slice(known)) gap.subject = table;
    }
  }
}

export async function takeRequest(request: Request, gathering: Gathering): Promise<void> {
  const { values } = request;
  const stored = screenedValue(values);
  const removed = JSON.stringify(stored) === JSON.stringify(values) ? [] : [CREDENTIALS];
  await gathering.write(MEMBERS.request, jsonBytes(stored));
  gathering.files.push({
    role: 'request',
    name: request.name,
    member: MEMBERS.request,
    original_sha256: request.sha256,
    screened: true,
    removed,
  });
}
