import type { InputFile, Screened } from '../../base/source-file.js';
import { filesOf } from '../../evidence/evidence-set.js';
import type { InputRef } from '../../evidence/input-ports.js';
import type { SourceRole } from '../../format/generated/types.js';
import type { Gathering } from './gathering.js';

/** The kinds of evidence that people keep in spreadsheets. */
export const KEPT_IN_TABLES: readonly SourceRole[] = ['mapping', 'mart_values', 'adjustments', 'run_log', 'glossary'];

/** How the request's digest says which table a file is the export of. */
export const exportContent = (table: string, hash: string): string => `${hash} ${table}`;

/**
 * Screens and stores a table. A file that an earlier bundle holds is screened again, since what is kept of it depends
 * on the mapping and the encoding.
 */
export async function takeTable(
  { role, ref, table }: { role: SourceRole; ref: InputRef; table?: string },
  screen: (file: InputFile) => Promise<Screened | null>,
  gathering: Gathering,
): Promise<void> {
  const file = await gathering.read(role, ref);
  if (!file) return;
  if (table !== undefined) gathering.noteContent(role, exportContent(table, file.sha256));
  const screened = await gathering.attempt(role, file.name, () =>
    screen({ name: file.name, bytes: file.bytes, table }),
  );
  if (!screened) return;
  const twin = filesOf(gathering, role).find((one) => one.original_sha256 === file.sha256 && one.table === table);
  const stored = twin && (await gathering.sources(role)).find(({ member }) => member === twin.member);
  if (stored?.bytes.equals(screened.bytes)) return;
  gathering.files = gathering.files.filter((one) => one !== twin);
  await gathering.store(role, file.name, screened, file.sha256, table);
}
