import { distinct } from '../base/collections.js';
import { EvidenceError } from '../base/errors.js';
import { asObjects, compareText, type JsonObject } from '../base/json.js';
import type { JsonSource } from '../base/json-source.js';
import type { Screened } from '../base/source-file.js';
import { openMetadataNames } from '../evidence/catalog/dataset-names.js';
import { tableOf } from '../evidence/catalog/entities.js';
import { nameEnding, nameParts } from '../evidence/catalog/full-name.js';
import { COLLECTION_FORMAT, screenReplies } from '../evidence/catalog/screen-replies.js';
import { TermIndex } from '../evidence/catalog/term-index.js';
import { type DatasetName, datasetKey } from '../evidence/trace-path.js';
import type { CatalogSettings } from '../format/generated/types.js';
import { OpenMetadataApi } from './openmetadata-api.js';

/** Proves the address and the token. Throws SOURCE_UNAVAILABLE. */
export function checkOpenMetadata(server: JsonSource): Promise<{ version: string | null; glossaries: number | null }> {
  return new OpenMetadataApi(server).check();
}

/**
 * The catalog entries of `tables` (database tables, not files), and the glossary terms that `terms` or those tables'
 * columns name. What the server does not hold is recorded; any other failure throws SOURCE_UNAVAILABLE.
 */
export async function collectCatalog(
  server: JsonSource,
  wanted: { tables: readonly DatasetName[]; terms: readonly string[] },
  settings: CatalogSettings = {},
): Promise<Screened> {
  const api = new OpenMetadataApi(server);
  const { version } = await api.check();
  const datasets = new Map(wanted.tables.map((dataset) => [datasetKey(dataset), dataset]));
  const spelled = [...datasets]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, { namespace, table }]) => ({
      namespace,
      table,
      names: openMetadataNames({ namespace, table }, settings),
    }));
  const tables = await api.byNames('tables', sorted(spelled.flatMap(({ names }) => names.slice(0, 1))));
  const otherSpellings = spelled.flatMap(({ names: [first = '', ...others] }) => (tables.has(first) ? [] : others));
  for (const [name, table] of await api.byNames('tables', sorted(otherSpellings))) tables.set(name, table);
  const asked = spelled.map(({ names, ...dataset }) => ({
    ...dataset,
    name: names.find((name) => tables.has(name)) ?? names[0] ?? null,
  }));
  const tableNames = sorted(asked.flatMap(({ name }) => name ?? []));
  const terms = await collectTerms(api, sorted(wanted.terms), taggedTerms(api, [...tables.values()]));
  return screened(api, {
    format: COLLECTION_FORMAT,
    server_version: version,
    asked_tables: asked,
    tables_not_found: tableNames.filter((name) => !tables.has(name)),
    terms_not_found: terms.notFound,
    data: [...terms.found, ...tables.values()],
  });
}

async function collectTerms(api: OpenMetadataApi, typed: string[], tagged: string[]) {
  const names = sorted([...typed, ...tagged]);
  const fullNames = names.filter((name) => nameParts(name).filter(Boolean).length > 1);
  const named = await api.byNames('glossaryTerms', fullNames);
  // A person may have typed only the end of a name, which the server cannot look up.
  const unresolved = typed.filter((name) => !named.has(name));
  const endings = new Set(unresolved.map(nameEnding));
  const near = endings.size > 0 ? await api.listTerms((name) => endings.has(nameEnding(name))) : [];
  const index = new TermIndex(
    near.map((entity) => ({ term: String(entity.fullyQualifiedName), glossary: '', entity })),
  );
  const matched = new Map(unresolved.map((name) => [name, index.typed(name).map(({ entity }) => entity)]));
  const all = [...named.values(), ...[...matched.values()].flat()];
  const byName = new Map(all.map((entity) => [String(entity.fullyQualifiedName), entity]));
  return {
    found: [...byName].sort(([a], [b]) => compareText(a, b)).map(([, entity]) => entity),
    notFound: names.filter((name) => !named.has(name) && !matched.get(name)?.length),
  };
}

// Screening first bounds the depth of nested columns.
function taggedTerms(api: OpenMetadataApi, tables: JsonObject[]): string[] {
  const columns = asObjects(JSON.parse(screened(api, tables).bytes.toString())).flatMap(
    (table) => tableOf(table, '', true).columns,
  );
  return columns.flatMap(({ tags }) => tags.filter(({ source }) => source === 'glossary').map(({ name }) => name));
}

function screened(api: OpenMetadataApi, replies: unknown): Screened {
  try {
    return screenReplies('the reply', replies);
  } catch (cause) {
    if (!(cause instanceof EvidenceError)) throw cause;
    throw api.unavailable(`answered in an unknown form (${cause.message.split('. ')[0]})`);
  }
}

function sorted(names: readonly string[]): string[] {
  return distinct(names).sort(compareText);
}
