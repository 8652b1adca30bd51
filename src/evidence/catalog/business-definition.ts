import { distinct, remembered } from '../../base/collections.js';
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

/** The terms that are named for a column, and what names them. */
interface Naming {
  by: BusinessDefinition['linked_by'];
  names: string[];
}

const NOT_APPROVED = /^(?:draft|in\W?review|rejected|deprecated|archived)\b/i;

const ANSWERS = new WeakMap<Catalog, Map<string, DefinitionAnswer>>();

/** The same for every column, so that a bundle lists it once. */
const NOT_LINKED = gap(
  'TERM_NOT_LINKED',
  'glossary',
  'Nothing in the evidence names a glossary term for one or more of the mapped columns.',
  "Name the term in the column's OpenMetadata tags, in its dbt `meta.term`, or as `term` in the mapping. A term with the column's name is linked too.",
);

/** What a mart column means. Columns that mean the same get the same object. */
export function businessDefinition(catalog: Catalog, path: TracePath, term: string | null): DefinitionAnswer {
  const entry = catalog.dbt.find(path.martTable);
  const meaning = entry?.meanings.get(path.martColumn.toLowerCase());
  const naming = namingOf(catalog, path, term, meaning?.term ?? null);
  const column = naming.names.length > 1 ? `${path.martTable}.${path.martColumn}` : '';
  const description = entry && meaning?.description ? { text: meaning.description, member: entry.table.member } : null;
  const answers = remembered(ANSWERS, catalog, () => new Map<string, DefinitionAnswer>());
  return remembered(answers, JSON.stringify([naming, column, description]), () => {
    const answer = lookUp(catalog, naming, column);
    return description ? { ...answer, definition: { ...answer.definition, description } } : answer;
  });
}

/** The first of these that names a term: the mapping, the catalog's tags, dbt, the column's own name. */
function namingOf(catalog: Catalog, path: TracePath, term: string | null, dbtTerm: string | null): Naming {
  if (term) return { by: 'mapping', names: [term] };
  if (!catalog.glossarySupplied) return dbtTerm ? { by: 'dbt', names: [dbtTerm] } : { by: null, names: [] };
  const tagged = taggedTerms(catalog, path);
  if (tagged.length > 0) return { by: 'column_tag', names: tagged };
  if (dbtTerm) return { by: 'dbt', names: [dbtTerm] };
  // A name is weak evidence, so it links only where exactly one term has it.
  const isNamesake = catalog.terms.typed(path.martColumn).length === 1;
  return isNamesake ? { by: 'name', names: [path.martColumn] } : { by: null, names: [] };
}

function lookUp(catalog: Catalog, { by, names }: Naming, column: string): DefinitionAnswer {
  const [name = null] = names;
  const link: Link = { linked_by: by, term: name };
  if (!catalog.glossarySupplied) return undefinedBy('not_supplied', link, []);
  if (name === null) return undefinedBy('not_linked', link, [NOT_LINKED]);
  if (names.length > 1) return ambiguous({ ...link, term: null }, column, names);

  const matches = by === 'column_tag' ? catalog.terms.tagged(name) : catalog.terms.typed(name);
  const [match, second] = matches;
  if (!match) return undefinedBy('not_found', link, [notFound(name)]);
  if (second) return ambiguous(link, name, candidateNames(matches));
  const { glossary: _, ...wording } = match;
  return {
    definition: { lookup: 'found', linked_by: by, ...wording, candidates: [] },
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
