import pMap from 'p-map';
import { sha256 } from '../../base/hash.js';
import { compareText } from '../../base/json.js';
import { parseCell } from '../../format/cell.js';
import type { TableLayout, TaxonomyExtract, TaxonomyTable } from '../../format/generated/types.js';
import { type Linkbase, labelsOf, parseLinkbase } from './linkbase.js';
import { tableLayout } from './table-layout.js';
import type { TaxonomyFiles } from './taxonomy-extract.js';

/** The linkbases that names are read from. */
export const NAMING_LINKBASE = /(-rend|-lab-codes|(\d(\.\w+)*|mem)-lab-en)\.xml$/i;
const AT_ONCE = 8;

/** A prefix such as `eba_CU`, and its namespace. */
type Domain = [prefix: string, namespace: string];

/** The domains that a table's keys take their values from, as its JSON file lists them. */
function listedDomains({ key_domains = [], namespaces }: TaxonomyTable): Domain[] {
  return key_domains.map((prefix) => [prefix, namespaces[prefix] ?? '']);
}

/** The same from the filters of its open axes, which name a member or, as `eba_exp:CU`, a whole domain. */
function filteredDomains({ elements, namespaces }: Linkbase): Domain[] {
  const filters = elements.filter(({ name }) => name === 'explicitDimension');
  return filters.flatMap(({ text }) =>
    [...text.matchAll(/([\w.]+):(\w+)/g)].flatMap(([, prefix = '', name = '']): Domain[] => {
      const namespace = namespaces.get(prefix) ?? '';
      if (namespace.includes('/dict/dom/')) return [[prefix, namespace]];
      if (!namespace.endsWith('/dict/exp')) return [];
      return [[prefix.replace(/exp$/, name), namespace.replace(/exp$/, `dom/${name}`)]];
    }),
  );
}

/** The EBA keeps a domain's files at its namespace, in lower case and below `/eu/fr`. */
function memberLabelsUrl(namespace: string): string {
  return `${namespace.toLowerCase().replace('.eu/xbrl/', '.eu/eu/fr/xbrl/')}/mem-lab-en.xml`;
}

/** Reads the linkbases of these tables and of their keys' domains, and no others. */
export async function extractNames(
  files: TaxonomyFiles,
  tables: readonly TaxonomyTable[],
): Promise<Pick<TaxonomyExtract, 'names' | 'linkbases'>> {
  const hashes = new Map<string, string>();
  const domains = new Map<string, string>();

  async function read(url: string): Promise<Linkbase | undefined> {
    try {
      const bytes = await files(url);
      if (!bytes) return undefined;
      const linkbase = parseLinkbase(bytes);
      hashes.set(url, sha256(bytes));
      return linkbase;
    } catch {
      // Names prove nothing, so a linkbase that cannot be read only leaves its names out.
      return undefined;
    }
  }

  async function layoutOf(table: TaxonomyTable): Promise<TableLayout[]> {
    const name = parseCell(table.cells.find(({ cell }) => cell)?.cell ?? '')?.table;
    const beside = (ending: string) => read(table.url.replace(/\.json$/, `-${ending}.xml`));
    const rendering = name && (await beside('rend'));
    if (!name || !rendering) return [];
    for (const domain of [...listedDomains(table), ...filteredDomains(rendering)]) domains.set(...domain);
    const layout = tableLayout(name, { rendering, labels: await beside('lab-en'), codes: await beside('lab-codes') });
    return layout ? [layout] : [];
  }

  const layouts = (await pMap(tables, layoutOf, { concurrency: AT_ONCE })).flat();
  if (layouts.length === 0) return {};
  const members: Record<string, string> = {};
  for (const [prefix, namespace] of [...domains].sort(([a], [b]) => compareText(a, b)))
    for (const [id, label] of labelsOf(await read(memberLabelsUrl(namespace)), 'label'))
      members[`${prefix}:${id.replace(/^[^_]*_/, '')}`] = label;
  return {
    names: { tables: layouts, members },
    linkbases: Object.fromEntries([...hashes].sort(([a], [b]) => compareText(a, b))),
  };
}
