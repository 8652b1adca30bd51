import { joined, wordsFor } from '../../base/wording.js';
import type { BusinessDefinition, CatalogOwner } from '../../format/generated/types.js';
import { fields, shortened } from '../display.js';
import { BRIEF_CHARACTERS, type ColumnEvidence, type Section, sentence } from './section.js';

const NO_DEFINITION: Record<BusinessDefinition['lookup'], string> = {
  found: 'The glossary gives the term no text.',
  not_supplied: 'No glossary was supplied.',
  not_linked: 'No glossary term is linked to this column.',
  not_found: 'The glossary lacks the term that is named for this column.',
  ambiguous: 'Several glossary terms fit, and none was chosen.',
};

const LINKS: Record<NonNullable<BusinessDefinition['linked_by']>, string> = {
  mapping: 'the mapping',
  column_tag: "the column's tag in the catalog",
  dbt: "the column's entry in dbt",
  name: "the column's name alone",
};

export const ownersText = (owners: readonly CatalogOwner[]): string =>
  owners.map(({ name, display_name }) => display_name ?? name).join(', ');

// A reference is shown as text and never as a link: the page leads nowhere outside itself.
export const referencesText = ({ legal_references }: BusinessDefinition): string =>
  legal_references.map(({ name, url }) => joined([name, url], ' ')).join('; ');

const defined: Section<ColumnEvidence> = ({ business_definition: definition }) => {
  if (!definition) return null;
  const { lookup, text, term, status, version, candidates, linked_by: link, description } = definition;
  const found = lookup === 'found';
  const details = fields({
    Term: joined([term, status && `status ${status}`, version && `version ${version}`]),
    'Linked by': link && wordsFor(LINKS, link),
    Candidates: joined(candidates),
    Law: found && (referencesText(definition) || 'none given'),
    Owner: found && (ownersText(definition.owners) || 'none given'),
    'Column, as dbt describes it': description?.text,
  });
  const lack = !(found && text) && sentence(wordsFor(NO_DEFINITION, lookup));
  return {
    title: 'Definition',
    width: 'full',
    blocks: [sentence(text), lack, { type: 'fields', fields: details }],
    brief: () => ({
      blocks: [
        sentence(text && shortened(text, BRIEF_CHARACTERS)),
        lack,
        { type: 'fields', fields: details.filter(({ name }) => ['Term', 'Owner'].includes(name)) },
      ],
      omits: details.length > 0 && "the definition's law and link",
    }),
    members: [definition.member, description?.member ?? null],
  };
};

export const DEFINITION_SECTIONS = [defined];
