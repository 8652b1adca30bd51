import { distinct } from '../../base/collections.js';
import { asObject, asObjects, asText, type JsonObject } from '../../base/json.js';
import { matchName } from '../../base/names.js';
import type { SourceFile } from '../../base/source-file.js';
import type { CatalogTable, CatalogTag } from '../../format/generated/types.js';
import { documentsOf } from '../checks/report-form.js';
import { dbtNodesOf, texts, typeOfId } from '../dbt/manifest.js';
import { nameEnding } from './full-name.js';
import { plainText } from './plain-text.js';

/** The tags and `meta` flags by which dbt projects mark personal data. */
export const DBT_PERSONAL_DATA_TAGS = ['dbt.pii', 'dbt.contains_pii', 'dbt.personal_data'];

/** One project's source is another's model, and the model's entry says more. */
const TYPES = ['model', 'snapshot', 'seed', 'source'];

/** What a dbt project says of one table. */
export interface DbtEntry {
  table: CatalogTable;
  /** Whether it gives an owner or a tag, and so can stand in for a catalog's entry. */
  classifies: boolean;
  /** By the column's name in lower case. */
  meanings: Map<string, { term: string | null; description: string | null }>;
}

const metaOf = (holder: JsonObject): JsonObject => ({
  ...asObject(holder.source_meta),
  ...asObject(holder.meta),
  ...asObject(asObject(holder.config).meta),
});

function tagsOf(holder: JsonObject): CatalogTag[] {
  const flags = Object.entries(metaOf(holder)).flatMap(([name, value]) => (value === true ? name : []));
  const names = distinct([...texts(holder.tags), ...texts(asObject(holder.config).tags), ...flags]);
  return names.map((name) => ({ name: `dbt.${name}`, source: 'classification', confirmed: true }));
}

function meaningOf(column: JsonObject) {
  const meta = metaOf(column);
  const term = asText(meta.term) ?? asText(meta.glossary_term) ?? null;
  return { term, description: plainText(asText(column.description)) };
}

function entryOf(name: string, node: JsonObject, member: string): DbtEntry {
  // dbt's other tags select what to run, and are no decision about personal data.
  const personalTagsOf = (holder: JsonObject) =>
    tagsOf(holder).filter((tag) => DBT_PERSONAL_DATA_TAGS.includes(tag.name.toLowerCase()));
  const documented = asObjects(Object.values(asObject(node.columns)));
  const nameOf = (column: JsonObject): string => asText(column.name) ?? '';
  const columns = documented.map((column) => ({ name: nameOf(column), tags: personalTagsOf(column) }));
  const owners = texts([metaOf(node).owner].flat()).map((owner) => ({
    name: owner,
    display_name: null,
    type: null,
    inherited: null,
  }));
  const tags = personalTagsOf(node);
  return {
    table: { name, owners: owners.length > 0 ? owners : null, tags, columns, version: null, updated_at: null, member },
    classifies: owners.length + tags.length > 0 || columns.some((column) => column.tags.length > 0),
    meanings: new Map(documented.map((column) => [nameOf(column).toLowerCase(), meaningOf(column)])),
  };
}

/** A catalog's entry with dbt's personal-data tags added, so that neither hides what the other marks. */
export function withDbtEntry(table: CatalogTable, { table: dbt }: DbtEntry): CatalogTable {
  const marked = new Map(dbt.columns.filter(({ tags }) => tags.length > 0).map((one) => [one.name.toLowerCase(), one]));
  const columns = table.columns.map((column) => {
    const same = marked.get(column.name.toLowerCase());
    marked.delete(column.name.toLowerCase());
    return same ? { ...column, tags: [...column.tags, ...same.tags] } : column;
  });
  return { ...table, tags: [...table.tags, ...dbt.tags], columns: [...columns, ...marked.values()] };
}

/** Owners, personal-data tags, terms and descriptions from the newest manifest that has each table. */
export class DbtEntries {
  readonly all: DbtEntry[] = [];
  private readonly byEnding = new Map<string, DbtEntry[]>();

  constructor(files: readonly SourceFile[]) {
    const manifests = dbtNodesOf(files.flatMap(documentsOf), 'dbt_manifest');
    for (const type of TYPES)
      for (const { nodes, tableNames, member } of manifests)
        for (const [id, node] of nodes) {
          const name = tableNames.get(id)?.[0];
          if (name && typeOfId(id) === type) this.add(name, node, member);
        }
  }

  private add(name: string, node: JsonObject, member: string): void {
    const near = this.byEnding.get(nameEnding(name)) ?? [];
    if (near.some(({ table }) => table.name === name)) return;
    const entry = entryOf(name, node, member);
    this.all.push(entry);
    this.byEnding.set(nameEnding(name), [...near, entry]);
  }

  /** Undefined where the name fits none or several. */
  find(table: string): DbtEntry | undefined {
    const near = this.byEnding.get(nameEnding(table)) ?? [];
    const [entry, second] = matchName(table, near, (candidate) => candidate.table.name);
    return second ? undefined : entry;
  }
}
