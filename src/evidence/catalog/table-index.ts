import { groupsOf, remembered } from '../../base/collections.js';
import { matchName } from '../../base/names.js';
import { listed } from '../../base/wording.js';
import type { CatalogSettings, CatalogTable } from '../../format/generated/types.js';
import { type Gap, gap } from '../../format/notices.js';
import { type DatasetName, datasetKey } from '../trace-path.js';
import { openMetadataNames, serviceOf } from './dataset-names.js';
import { type DbtEntries, withDbtEntry } from './dbt-entries.js';
import { fullName, nameEnding, nameParts } from './full-name.js';
import type { GlossaryContent } from './glossary-sources.js';

/** There is no gap where the evidence holds no catalog entries at all. */
export interface TableLookup {
  entry?: { table: CatalogTable; matchedBy: 'setting' | 'name' };
  gap?: Gap;
}

/** Finds a dataset's entry in the data catalog, else in dbt's manifest. */
export class TableIndex {
  /** False where only a glossary, or nothing, was supplied. */
  readonly supplied: boolean;
  readonly #content: GlossaryContent;
  readonly #settings: CatalogSettings;
  readonly #byEnding: Map<string, CatalogTable[]>;
  readonly #dbt: DbtEntries | undefined;
  readonly #hasCatalog: boolean;
  readonly #found = new Map<string, TableLookup>();

  constructor(content: GlossaryContent, settings: CatalogSettings, dbt?: DbtEntries) {
    this.#hasCatalog = content.tables.length > 0 || content.asked.size > 0;
    this.supplied = this.#hasCatalog || Boolean(dbt?.all.some(({ classifies }) => classifies));
    this.#dbt = dbt;
    this.#content = content;
    this.#settings = settings;
    this.#byEnding = groupsOf(content.tables, ({ name }) => nameEnding(name));
  }

  find(dataset: DatasetName): TableLookup {
    return remembered(this.#found, datasetKey(dataset), (): TableLookup => {
      const found = this.#hasCatalog ? this.#inCatalog(dataset) : {};
      const isLacking = !found.entry && (!found.gap || found.gap.code === 'CATALOG_TABLE_NOT_FOUND');
      const fromDbt = this.#dbt?.find(dataset.table);
      if (!fromDbt?.classifies) return found;
      if (found.entry) return { entry: { ...found.entry, table: withDbtEntry(found.entry.table, fromDbt) } };
      return isLacking ? { entry: { table: fromDbt.table, matchedBy: 'name' } } : found;
    });
  }

  #inCatalog(dataset: DatasetName): TableLookup {
    const asked = this.#content.asked.get(datasetKey(dataset));
    const names = asked ? [asked] : openMetadataNames(dataset, this.#settings);
    const near = this.#byEnding.get(nameEnding(dataset.table)) ?? [];
    const name = names.find((spelling) => near.some((table) => table.name === spelling)) ?? names[0];
    const matches = name === undefined ? this.#alike(dataset, near) : near.filter((table) => table.name === name);
    const [table, second] = matches;
    if (second) return { gap: ambiguous(dataset, matches) };
    if (table) return { entry: { table, matchedBy: name === undefined ? 'name' : 'setting' } };
    return { gap: asked === null ? unmapped(dataset) : missing(dataset, name) };
  }

  // What was collected for one namespace, or lies in another's service, says nothing about its namesake here.
  #alike(dataset: DatasetName, near: CatalogTable[]): CatalogTable[] {
    const own = serviceOf(dataset.namespace, this.#settings).service;
    const taken = Object.keys(this.#settings.services ?? {}).map((other) => serviceOf(other, this.#settings).service);
    const possible = near.filter(({ name, member }) => {
      const [service] = nameParts(name);
      return !this.#content.collections.has(member) && (own === undefined ? !taken.includes(service) : service === own);
    });
    return matchName(fullName(nameParts(dataset.table)), possible, ({ name }) => name);
  }
}

function ambiguous({ table }: DatasetName, matches: CatalogTable[]): Gap {
  const names = listed(matches.map(({ name, member }) => `${name} in ${member}`));
  return gap(
    'CATALOG_TABLE_AMBIGUOUS',
    table,
    `Several catalog entries could describe ${table}: ${names}.`,
    'Supply each entry once, and name the service and database under catalog.services.',
  );
}

function unmapped({ namespace }: DatasetName): Gap {
  return gap(
    'CATALOG_SERVICE_UNMAPPED',
    namespace,
    `OpenMetadata was not asked about tables of ${namespace}, since their names there are unknown.`,
    `Set catalog.services["${namespace}"] to its service, with the database if its table names lack one.`,
  );
}

function missing({ table }: DatasetName, name: string | undefined): Gap {
  return gap(
    'CATALOG_TABLE_NOT_FOUND',
    table,
    `The catalog evidence has no entry ${name ?? `for ${table}`}, so its owner and classification are unknown.`,
    'Add the table to the catalog or to the saved replies, or correct catalog.services.',
  );
}
