import { EvidenceError } from '../model/errors.js';
import { isObject, type JsonObject, jsonBytes } from '../model/json.js';
import type { Screened } from '../model/source-file.js';
import { AllowList, type Shape } from './allow-list.js';

/** Marks the document that holds one collection from a server. */
export const COLLECTION_FORMAT = 'openmetadata-collection';

const OWNER: Shape = { name: 'account', displayName: 'account', type: 'text', inherited: 'flag', deleted: 'flag' };
const LINK = { name: 'text', fullyQualifiedName: 'text', deleted: 'flag' } as const;
const TAG: Shape = { tagFQN: 'text', source: 'text', labelType: 'text', state: 'text' };
const COLUMN: Record<string, Shape> = { name: 'text', dataType: 'text', tags: [TAG] };
COLUMN.children = [COLUMN];
const ENTITY: Record<string, Shape> = {
  ...LINK,
  id: 'text',
  displayName: 'text',
  version: 'number',
  updatedAt: 'number',
  owner: OWNER,
  owners: [OWNER],
  tags: [TAG],
};
const SHAPES = {
  table: { ...ENTITY, columns: [COLUMN] },
  term: {
    ...ENTITY,
    description: 'text',
    synonyms: ['text'],
    glossary: LINK,
    references: [{ name: 'text', endpoint: 'text' }],
    relatedTerms: [{ ...LINK, relationType: 'text', term: LINK }],
    status: 'text',
    entityStatus: 'text',
  },
} satisfies Record<string, Shape>;
const ENVELOPE: Shape = {
  format: 'text',
  server_version: 'text',
  asked_tables: [{ namespace: 'text', table: 'text', name: 'text' }],
  tables_not_found: ['text'],
  terms_not_found: ['text'],
  paging: { total: 'number', before: 'text', after: 'text' },
};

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
  const list = new AllowList(source);
  const refusal = (path: string) => {
    const fix = 'Supply replies of /api/v1/glossaryTerms or /api/v1/tables, or the CSV export';
    return new EvidenceError('INPUT_UNREADABLE', `${source}: ${path} is not a glossary term or a table. ${fix}.`);
  };
  const entity = (value: unknown, path: string): unknown => {
    const kind = isObject(value) && entityKind(value);
    if (!kind) throw refusal(path || 'the content');
    return list.keep(value, SHAPES[kind], path);
  };
  const reply = (value: unknown, path: string): unknown => {
    if (!isObject(value) || !Array.isArray(value.data)) return entity(value, path);
    const { data, ...envelope } = value;
    const entities = data.map((item) => entity(item, path ? `${path}.data[]` : 'data[]'));
    return Object.assign({}, list.keep(envelope, ENVELOPE, path), { data: entities });
  };
  const kept = Array.isArray(replies) ? replies.map((item) => reply(item, '[]')) : reply(replies, '');
  return { bytes: jsonBytes(kept), extension: 'json', removed: list.removed };
}
