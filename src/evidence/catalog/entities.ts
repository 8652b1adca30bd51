import { asArray, asNumber, asObject, asObjects, asText, type JsonObject } from '../../base/json.js';
import { instantOf } from '../../base/time.js';
import type {
  CatalogColumn,
  CatalogOwner,
  CatalogTable,
  CatalogTag,
  GlossaryTerm,
} from '../../format/generated/types.js';
import { nameParts } from './full-name.js';
import { plainText } from './plain-text.js';

const END_OF_YEAR_9999 = 253_402_300_800_000;

export function termOf(entity: JsonObject, member: string): GlossaryTerm {
  const term = asText(entity.fullyQualifiedName) ?? '';
  return {
    term,
    glossary: nameParts(term)[0] ?? null,
    display_name: asText(entity.displayName) ?? null,
    text: plainText(asText(entity.description)),
    synonyms: asArray(entity.synonyms).flatMap((synonym) => asText(synonym) ?? []),
    legal_references: asObjects(entity.references).map((reference) => ({
      name: asText(reference.name) ?? null,
      url: asText(reference.endpoint) ?? null,
    })),
    related_terms: asObjects(entity.relatedTerms).flatMap((related) => {
      const link = asObject(related.term ?? related);
      const name = asText(link.fullyQualifiedName) ?? asText(link.name);
      return name && link.deleted !== true ? [{ term: name, relation: asText(related.relationType) ?? null }] : [];
    }),
    status: asText(entity.entityStatus) ?? asText(entity.status) ?? null,
    owners: ownersOf(entity),
    ...revisionOf(entity),
    member,
  };
}

/** A reply shows no owners unless they were asked for, so only then does an empty list mean that there are none. */
export function tableOf(entity: JsonObject, member: string, ownersAsked: boolean): CatalogTable {
  const owners = ownersOf(entity);
  return {
    name: asText(entity.fullyQualifiedName) ?? '',
    owners: owners.length > 0 || ownersAsked ? owners : null,
    tags: tagsOf(entity),
    columns: columnsOf(entity.columns, ''),
    ...revisionOf(entity),
    member,
  };
}

function columnsOf(columns: unknown, prefix: string): CatalogColumn[] {
  return asObjects(columns).flatMap((column) => {
    const name = prefix + (asText(column.name) ?? '');
    return [{ name, tags: tagsOf(column) }, ...columnsOf(column.children, `${name}.`)];
  });
}

function tagsOf(holder: JsonObject): CatalogTag[] {
  return asObjects(holder.tags).flatMap((tag): CatalogTag[] => {
    const name = asText(tag.tagFQN);
    const source = asText(tag.source)?.toLowerCase() === 'glossary' ? 'glossary' : 'classification';
    return name ? [{ name, source, confirmed: (asText(tag.state) ?? 'confirmed').toLowerCase() === 'confirmed' }] : [];
  });
}

function ownersOf(entity: JsonObject): CatalogOwner[] {
  return asObjects([...asArray(entity.owners), entity.owner])
    .filter((owner) => owner.deleted !== true)
    .map((owner) => ({
      name: asText(owner.name) ?? asText(owner.displayName) ?? '(unnamed)',
      display_name: asText(owner.displayName) ?? null,
      type: asText(owner.type) ?? null,
      inherited: typeof owner.inherited === 'boolean' ? owner.inherited : null,
    }));
}

function revisionOf(entity: JsonObject): Pick<GlossaryTerm, 'version' | 'updated_at'> {
  const time = asNumber(entity.updatedAt) ?? 0;
  return {
    version: asNumber(entity.version)?.toFixed(1) ?? null,
    updated_at: time > 0 && time < END_OF_YEAR_9999 ? instantOf(new Date(time)) : null,
  };
}
