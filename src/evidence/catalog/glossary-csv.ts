import type { InputFile, Screened, SourceFile } from '../../base/source-file.js';
import { readTable } from '../../base/tables/read-table.js';
import { csvBytes } from '../../base/tables/write-csv.js';
import type { CatalogOwner, GlossaryTerm, LegalReference, RelatedTerm } from '../../format/generated/types.js';
import { fieldLabel } from '../allow-list.js';
import { unappliedColumns } from '../table-findings.js';
import { fullName, nameParts, splitOutsideQuotes, unquoted } from './full-name.js';
import { plainText } from './plain-text.js';
import { screenText } from './strict-rules.js';

const LAYOUT = {
  columns: {
    parent: [],
    name: ['term'],
    displayName: [],
    description: ['definition'],
    synonyms: [],
    relatedTerms: [],
    references: ['legal references', 'legal reference', 'reference'],
    tags: [],
    owner: ['owners'],
    glossaryStatus: ['status', 'entityStatus'],
  },
  required: ['name', 'description'],
} as const;

/** The allowed columns, written again as plain UTF-8 CSV. */
export function screenGlossaryCsv(file: InputFile): Screened {
  const table = readTable(file, LAYOUT);
  const { columns, otherHeaders, rows } = table;
  const removed = new Set(otherHeaders.map(fieldLabel));
  const records = rows.map((row) => {
    row.requiredText('name');
    return columns.map((column) =>
      screenText(row.text(column) ?? '', column === 'owner' ? 'account' : 'text', removed),
    );
  });
  const findings = unappliedColumns(file.name, table);
  return { bytes: csvBytes([columns, ...records]), extension: 'csv', removed: [...removed].sort(), findings };
}

export function readGlossaryCsv(file: SourceFile): GlossaryTerm[] {
  const rows = readTable(file, LAYOUT).rows.map((row) => {
    const parent = row.text('parent');
    return { row, parent: parent ? nameParts(parent) : [], name: unquoted(row.requiredText('name')) };
  });
  const roots = new Set(rows.filter(({ parent }) => parent.length === 0).map(({ name }) => name));
  // A parent is a full name, except where someone typed only the terms above.
  const namesGlossary = ([first = '', second]: string[]) =>
    !roots.has(first) || (second !== undefined && roots.has(second));
  const above = rows.filter(({ parent }) => parent.length > 0 && namesGlossary(parent));
  const glossaries = new Set(above.map(({ parent }) => parent[0]));
  // The export never names its glossary, so a root term's is known only from the parent of a child.
  const revealed = above.find(({ parent }) => parent[1] !== undefined && roots.has(parent[1]))?.parent[0];
  const shared = glossaries.size === 1 ? revealed : undefined;

  return rows.map(({ row, parent, name }) => {
    const own = parent.length > 0 && namesGlossary(parent) ? parent[0] : undefined;
    return {
      term: fullName([...(own === undefined && shared ? [shared] : []), ...parent, name]),
      glossary: own ?? shared ?? null,
      display_name: row.text('displayName') ?? null,
      text: plainText(row.text('description')),
      synonyms: items(row.text('synonyms')).map(unquoted),
      legal_references: references(items(row.text('references')).map(unquoted)),
      related_terms: items(row.text('relatedTerms')).map(relatedTerm),
      status: row.text('glossaryStatus') ?? null,
      owners: owners(items(row.text('owner'))),
      version: null,
      updated_at: null,
      member: file.member,
    };
  });
}

function items(cell: string | undefined): string[] {
  return splitOutsideQuotes(cell ?? '', ';')
    .map((item) => item.trim())
    .filter(Boolean);
}

// The export alternates names and addresses, but people leave addresses out.
function references(list: string[]): LegalReference[] {
  const found: LegalReference[] = [];
  for (const item of list) {
    const last = found.at(-1);
    if (!/^(?:[a-z][a-z0-9+.-]*:\/\/|urn:|www\.)/i.test(item)) found.push({ name: item, url: null });
    else if (last?.url === null) last.url = item;
    else found.push({ name: null, url: item });
  }
  return found;
}

function relatedTerm(item: string): RelatedTerm {
  const [, relation = null, term = item] = /^([a-z][A-Za-z]*):(.+)$/.exec(item) ?? [];
  return { term, relation };
}

/** `user;x` before OpenMetadata 1.5, `user:x;team:y` since. */
function owners(list: string[]): CatalogOwner[] {
  const old = list.length === 2 && /^(?:user|team)$/i.test(list[0] ?? '');
  return (old ? [list.join(':')] : list).map((item) => {
    const [, type, name = item] = /^(user|team): ?(.+)$/i.exec(item) ?? [];
    return { name: unquoted(name), display_name: null, type: type?.toLowerCase() ?? null, inherited: null };
  });
}
