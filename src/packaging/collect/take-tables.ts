import type { InputFile, Screened } from '../../base/source-file.js';
import { type KeptTable, readKeptTable } from '../../base/tables/kept-table.js';
import { filesOf } from '../../evidence/evidence-set.js';
import type { InputRef } from '../../evidence/input-ports.js';
import type { SourceRole } from '../../format/generated/types.js';
import { type Finding, finding } from '../../format/notices.js';
import type { Gathering } from './gathering.js';

type TableScreen = (file: InputFile) => Promise<Screened | null>;

/** The kinds of evidence that people keep in spreadsheets. */
export const KEPT_IN_TABLES: readonly SourceRole[] = [
  'mapping',
  'mart_values',
  'adjustments',
  'reconciliations',
  'run_log',
  'glossary',
];

/** How the request's digest says which table a file is the export of. */
export const exportContent = (table: string, hash: string): string => `${hash} ${table}`;

function findingsOn(name: string, { encodingAssumed, workbookNotes = [] }: KeptTable<unknown>): Finding[] {
  if (encodingAssumed) {
    const message = `${name} is not Unicode, and was read as Windows-1252. In another encoding, some letters are wrong.`;
    return [finding('ENCODING_ASSUMED', name, message, 'Name its `encoding` in the request, or save it as UTF-8.')];
  }
  const remedy = 'Check that the rows that were read are the intended ones.';
  return workbookNotes.length > 0 ? [finding('WORKBOOK_NOT_AS_SHOWN', name, workbookNotes.join(' '), remedy)] : [];
}

/** Of a workbook, only the values of one sheet are stored, as CSV. */
async function screenKept(file: InputFile, screen: TableScreen, encoding?: string): Promise<Screened | null> {
  const kept = await readKeptTable(file, screen, encoding);
  if (!kept.value) return null;
  const screened = { ...kept.value, findings: [...findingsOn(file.name, kept), ...(kept.value.findings ?? [])] };
  if (!kept.workbookNotes) return screened;
  return { ...screened, extension: 'csv', removed: [...screened.removed, "all but one sheet's values"].sort() };
}

/**
 * Screens and stores a table. A file that an earlier bundle holds is screened again, since what is kept of it depends
 * on the mapping and the encoding.
 */
export async function takeTable(
  { role, ref, table, encoding }: { role: SourceRole; ref: InputRef; table?: string; encoding?: string },
  screen: TableScreen,
  gathering: Gathering,
): Promise<void> {
  const file = await gathering.read(role, ref);
  if (!file) return;
  if (table !== undefined) gathering.noteContent(role, exportContent(table, file.sha256));
  const screened = await gathering.attempt(role, file.name, () =>
    screenKept({ name: file.name, bytes: file.bytes, table }, screen, encoding),
  );
  if (!screened) return;
  const twin = filesOf(gathering, role).find((one) => one.original_sha256 === file.sha256 && one.table === table);
  const stored = twin && (await gathering.sources(role)).find(({ member }) => member === twin.member);
  if (stored?.bytes.equals(screened.bytes)) return;
  gathering.files = gathering.files.filter((one) => one !== twin);
  await gathering.store(role, file.name, screened, file.sha256, table);
}
