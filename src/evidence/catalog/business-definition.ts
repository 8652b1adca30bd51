import { distinct } from '../../base/collections.js';
import { listed } from '../../base/wording.js';
import type { BusinessDefinition, GlossaryTerm } from '../../format/generated/types.js';
import { type Finding, finding, type Gap, gap, type Remarks } from '../../format/notices.js';
import type { TracePath } from '../trace-path.js';
import type { Catalog } from './catalog.js';
import { columnsNamed } from './columns.js';

export interface DefinitionAnswer extends Remarks {
  definition: BusinessDefinition;
}

type Link = Pick<BusinessDefinition, 'linked_by' | 'term'>;

const NOT_APPROVED = /^(?:draft|in\W?review|rejected|deprecated|archived)\b/i;

/** What a mart column means: by the mapping's term, else by the column's confirmed glossary tag. */
export function businessDefinition(catalog: Catalog, path: TracePath, term: string | null): DefinitionAnswer {
  const column = `${path.martTable}.${path.martColumn}`;
  if (!catalog.glossarySupplied) return undefinedBy('not_supplied', { linked_by: term ? 'mapping' : null, term }, []);
  const names = term ? [term] : taggedTerms(catalog, path);
  const [name] = names;
  if (name === undefined) return undefinedBy('not_linked', { linked_by: null, term: null }, [notLinked(column)]);
  if (names.length > 1) return ambiguous({ linked_by: 'column_tag', term: null }, column, names);

  const link: Link = { linked_by: term ? 'mapping' : 'column_tag', term: name };
  const matches = term ? catalog.terms.typed(name) : catalog.terms.tagged(name);
  const [match, second] = matches;
  if (!match) return undefinedBy('not_found', link, [notFound(name)]);
  if (second) return ambiguous(link, name, candidateNames(matches));
  const { glossary: _, ...wording } = match;
  return {
    definition: { lookup: 'found', linked_by: link.linked_by, ...wording, candidates: [] },
    gaps: match.text === null ? [withoutText(match)] : [],
    findings: NOT_APPROVED.test(match.status?.normalize('NFKC') ?? '') ? [notApproved(match)] : [],
  };
}

function taggedTerms(catalog: Catalog, path: TracePath): string[] {
  // Without lineage the mart has no namespace, but a saved reply can still match its name.
  const [mart = { namespace: '', table: path.martTable }] = path.tables;
  const table = catalog.tables.find(mart).entry?.table;
  const tags = table ? columnsNamed(table, path.martColumn).flatMap((column) => column.tags) : [];
  return distinct(tags.filter((tag) => tag.source === 'glossary' && tag.confirmed).map((tag) => tag.name));
}

function candidateNames(matches: GlossaryTerm[]): string[] {
  const repeated = new Set(matches.map(({ term }) => term)).size < matches.length;
  return matches.map(({ term, member }) => (repeated ? `${term} in ${member}` : term));
}

function undefinedBy(lookup: BusinessDefinition['lookup'], link: Link, gaps: Gap[]): DefinitionAnswer {
  const wording = { display_name: null, text: null, synonyms: [], legal_references: [], related_terms: [] };
  const record = { status: null, owners: [], version: null, updated_at: null, member: null, candidates: [] };
  return { definition: { lookup, ...link, ...wording, ...record }, gaps, findings: [] };
}

function ambiguous(link: Link, subject: string, candidates: string[]): DefinitionAnswer {
  const message = `Several glossary terms could define ${subject}: ${listed(candidates)}.`;
  const remedy = "Give the term's full name in the mapping, and supply each term once.";
  const answer = undefinedBy('ambiguous', link, [gap('TERM_AMBIGUOUS', subject, message, remedy)]);
  return { ...answer, definition: { ...answer.definition, candidates } };
}

function notLinked(column: string): Gap {
  const remedy = 'Add `term` to its mapping entry, or tag the column with a term in OpenMetadata.';
  return gap('TERM_NOT_LINKED', column, `Nothing in the evidence names a glossary term for ${column}.`, remedy);
}

function notFound(name: string): Gap {
  const remedy = 'Correct the name, or add the term to the glossary.';
  return gap('TERM_NOT_FOUND', name, `The glossary evidence has no term ${name}.`, remedy);
}

function withoutText({ term }: GlossaryTerm): Gap {
  return gap(
    'TERM_WITHOUT_TEXT',
    term,
    `The term ${term} has no description.`,
    'Write its definition in the glossary.',
  );
}

function notApproved({ term, status }: GlossaryTerm): Finding {
  const remedy = 'Have the term approved, or link the column to the term that replaces it.';
  return finding('TERM_NOT_APPROVED', term, `The term ${term} has the status ${status}.`, remedy);
}
