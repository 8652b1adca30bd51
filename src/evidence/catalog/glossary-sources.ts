import { asArray, asNumber, asObject, asObjects, asText, type JsonObject } from '../../base/json.js';
import { parseJson } from '../../base/json-documents.js';
import type { SourceFile } from '../../base/source-file.js';
import type { CatalogMiss, CatalogTable, GlossaryTerm } from '../../format/generated/types.js';
import { type Gap, gap } from '../../format/notices.js';
import { datasetKey } from '../trace-path.js';
import { tableOf, termOf } from './entities.js';
import { readGlossaryCsv } from './glossary-csv.js';
import { GLOSSARY_FORMS, holdsJson } from './screen-glossary.js';
import { COLLECTION_FORMAT, entityKind } from './screen-replies.js';

/** Everything that the screened glossary files hold. */
export interface GlossaryContent {
  terms: GlossaryTerm[];
  tables: CatalogTable[];
  notFound: CatalogMiss[];
  /** By dataset: the name that the server was asked for, or null where no setting gave one. */
  asked: Map<string, string | null>;
  /** The members that were collected from a server rather than saved by someone. */
  collections: Set<string>;
  gaps: Gap[];
}

export function readGlossarySources(files: readonly SourceFile[]): GlossaryContent {
  const content: GlossaryContent = {
    terms: [],
    tables: [],
    notFound: [],
    asked: new Map(),
    collections: new Set(),
    gaps: [],
  };
  const pages: Page[] = [];
  for (const file of files) {
    if (!holdsJson(file)) {
      content.terms = content.terms.concat(readGlossaryCsv(file));
      continue;
    }
    for (const reply of asObjects([parseJson(file, GLOSSARY_FORMS)].flat())) {
      addReply(content, reply, file.member);
      const total = asNumber(asObject(reply.paging).total);
      if (total !== undefined) pages.push({ file, total, entities: asObjects(reply.data) });
    }
  }
  return { ...content, gaps: missingPages(pages) };
}

function addReply(content: GlossaryContent, reply: JsonObject, member: string): void {
  const collected = reply.format === COLLECTION_FORMAT;
  if (collected) content.collections.add(member);
  for (const entity of Array.isArray(reply.data) ? asObjects(reply.data) : [reply]) {
    if (entity.deleted === true) continue;
    if (entityKind(entity) === 'table') content.tables.push(tableOf(entity, member, collected));
    else content.terms.push(termOf(entity, member));
  }
  for (const { namespace, table, name } of asObjects(reply.asked_tables))
    content.asked.set(datasetKey({ namespace: String(namespace), table: String(table) }), asText(name) ?? null);
  for (const kind of ['term', 'table'] as const)
    for (const name of asArray(reply[`${kind}s_not_found`]))
      content.notFound.push({ kind, name: String(name), member });
}

interface Page {
  file: SourceFile;
  total: number;
  entities: JsonObject[];
}

// The pages of one list share their kind and their total, in whichever files they were saved.
function missingPages(pages: Page[]): Gap[] {
  const lists = new Map<string, Page & { names: Set<unknown> }>();
  for (const page of pages) {
    const key = `${entityKind(page.entities[0] ?? {})} ${page.total}`;
    const list = lists.get(key) ?? { ...page, names: new Set() };
    for (const entity of page.entities) list.names.add(entity.fullyQualifiedName);
    lists.set(key, list);
  }
  return [...lists.values()]
    .filter(({ names, total }) => names.size < total)
    .map(({ file, names, total }) =>
      gap(
        'GLOSSARY_INCOMPLETE',
        file.name,
        `${file.name} is part of a list of ${total} entries, of which ${names.size} were supplied.`,
        'Save every page of the list, or ask for it with a larger limit.',
      ),
    );
}
