import { isObject, type JsonObject } from '../../base/json.js';
import type { Screened } from '../../base/source-file.js';
import { depending, type Rule } from '../allow-list.js';
import { aFlag, aListOf, aNumber, anAccount, anObject, aText, Misfit, screenJson } from './strict-rules.js';

/** Marks the document that holds one collection from a server. */
export const COLLECTION_FORMAT = 'openmetadata-collection';

const MAX_NESTING = 64;
const OWNER = anObject({ name: anAccount, displayName: anAccount, type: aText, inherited: aFlag, deleted: aFlag });
const LINK = { name: aText, fullyQualifiedName: aText, deleted: aFlag };
const TAGS = aListOf(anObject({ tagFQN: aText, source: aText, labelType: aText, state: aText }));
const ENTITY = {
  ...LINK,
  id: aText,
  displayName: aText,
  version: aNumber,
  updatedAt: aNumber,
  owner: OWNER,
  owners: aListOf(OWNER),
  tags: TAGS,
};

const tooDeep: Rule = () => {
  throw new Misfit('a column', `is nested deeper than the limit of ${MAX_NESTING} levels`);
};

function columns(level: number): Rule {
  if (level > MAX_NESTING) return aListOf(tooDeep);
  return aListOf(anObject({ name: aText, dataType: aText, tags: TAGS, children: columns(level + 1) }));
}

const ENTITIES = {
  table: anObject({ ...ENTITY, columns: columns(1) }),
  term: anObject({
    ...ENTITY,
    description: aText,
    synonyms: aListOf(aText),
    glossary: anObject(LINK),
    references: aListOf(anObject({ name: aText, endpoint: aText })),
    relatedTerms: aListOf(anObject({ ...LINK, relationType: aText, term: anObject(LINK) })),
    status: aText,
    entityStatus: aText,
  }),
};

const entity: Rule = (value, place, removed) => {
  const kind = isObject(value) && entityKind(value);
  if (!kind) throw new Misfit(place, 'is not a glossary term or a table');
  return ENTITIES[kind](value, place, removed);
};

const PAGE = anObject({
  format: aText,
  server_version: aText,
  asked_tables: aListOf(anObject({ namespace: aText, table: aText, name: aText })),
  tables_not_found: aListOf(aText),
  terms_not_found: aListOf(aText),
  paging: anObject({ total: aNumber, before: aText, after: aText }),
  data: aListOf(entity),
});

const REPLY = depending(({ data }) => (Array.isArray(data) ? PAGE : entity));

/** Undefined for any other entity, such as a glossary's own record, a schema or a tag. */
export function entityKind(entity: JsonObject): 'table' | 'term' | undefined {
  if (typeof entity.fullyQualifiedName !== 'string') return undefined;
  if ('columns' in entity) return 'table';
  const nested = entity.fullyQualifiedName.replace(/"[^"]*"/g, '').includes('.');
  const other = 'service' in entity || 'classification' in entity;
  return 'glossary' in entity || (nested && 'description' in entity && !other) ? 'term' : undefined;
}

/** Screens a term, a table, a page of either, a collection, or a list of all these. The structure stays. */
export function screenReplies(source: string, replies: unknown): Screened {
  const fix = 'Supply replies of /api/v1/glossaryTerms or /api/v1/tables as the server gives them, or the CSV export.';
  return screenJson(source, replies, Array.isArray(replies) ? aListOf(REPLY) : REPLY, fix);
}
