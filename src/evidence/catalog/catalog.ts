import { canonicalJson, compareText } from '../../base/json.js';
import type { SourceFile } from '../../base/source-file.js';
import type { CatalogSettings, GlossaryDocument } from '../../format/generated/types.js';
import { type Gap, gap, type Remarks } from '../../format/notices.js';
import { PolicyIndex } from '../policies/policy-index.js';
import { readPolicies } from '../policies/ranger-policies.js';
import { DBT_PERSONAL_DATA_TAGS, DbtEntries } from './dbt-entries.js';
import { type GlossaryContent, readGlossarySources } from './glossary-sources.js';
import { TableIndex } from './table-index.js';
import { TermIndex } from './term-index.js';

const PERSONAL_DATA_TAGS = ['PII.Sensitive', 'PersonalData.Personal', 'PersonalData.SpecialCategory'];

/** The glossary, the catalog entries and the access policies, indexed. */
export interface Catalog extends Remarks {
  glossarySupplied: boolean;
  personalDataTags: string[];
  content: Pick<GlossaryContent, 'terms' | 'tables' | 'notFound'>;
  terms: TermIndex;
  tables: TableIndex;
  dbt: DbtEntries;
  policies: PolicyIndex;
}

/** Reads screened files, as `collectCatalog`, `screenGlossary` and `screenPolicies` give them. */
export function interpretCatalog(sources: {
  glossary: readonly SourceFile[];
  policies: readonly SourceFile[];
  /** The files of `lineage.dbt`. */
  dbt?: readonly SourceFile[];
  settings?: CatalogSettings;
}): Catalog {
  const { glossary, policies, settings = {} } = sources;
  const read = readGlossarySources(inOrder(glossary));
  const content = {
    ...read,
    terms: withoutRepeats(
      read.terms,
      ({ term }) => term,
      ({ text, status }) => [text, status],
    ),
    tables: withoutRepeats(
      read.tables,
      ({ name }) => name,
      ({ owners, tags, columns }) => [owners, tags, columns],
    ),
  };
  const exports = inOrder(policies).map(readPolicies);
  const dbt = new DbtEntries(sources.dbt ?? []);
  const dbtTags = dbt.all.length > 0 ? DBT_PERSONAL_DATA_TAGS : [];
  const empty = glossary.length > 0 && content.terms.length === 0;
  return {
    glossarySupplied: glossary.length > 0,
    personalDataTags: [...(settings.personal_data_tags ?? PERSONAL_DATA_TAGS), ...dbtTags],
    content,
    terms: new TermIndex(content.terms),
    tables: new TableIndex(content, settings, dbt),
    dbt,
    policies: new PolicyIndex(exports, settings),
    gaps: [...(empty ? [noTerms()] : []), ...read.gaps, ...exports.flatMap(({ gaps }) => gaps)],
    findings: [],
  };
}

/** `data/glossary.json`. */
export function glossaryDocument(catalog: Catalog): GlossaryDocument {
  return {
    status: catalog.glossarySupplied ? 'supplied' : 'not_supplied',
    personal_data_tags: catalog.personalDataTags,
    terms: catalog.content.terms,
    tables: catalog.content.tables,
    not_found: catalog.content.notFound,
    gaps: catalog.gaps,
    findings: catalog.findings,
  };
}

function inOrder(files: readonly SourceFile[]): SourceFile[] {
  return files.toSorted((a, b) => compareText(a.member, b.member));
}

/** Repeats count once. Entries of one name that say different things all stay, so that none is chosen. */
function withoutRepeats<T>(items: T[], nameOf: (item: T) => string, substanceOf: (item: T) => unknown): T[] {
  const seen = new Map<string, T>();
  for (const item of items) {
    const key = canonicalJson([nameOf(item), substanceOf(item)]);
    if (!seen.has(key)) seen.set(key, item);
  }
  return [...seen.values()].sort((a, b) => compareText(nameOf(a), nameOf(b)));
}

function noTerms(): Gap {
  return gap(
    'GLOSSARY_EMPTY',
    'glossary',
    'The glossary evidence holds no terms.',
    'Supply an export with terms. OpenMetadata is asked only for terms that the mapping or a column tag names.',
  );
}
