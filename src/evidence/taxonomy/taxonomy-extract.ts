import { distinct } from '../../base/collections.js';
import { sha256 } from '../../base/hash.js';
import { asArray, asObject, asText, compareText, type JsonObject } from '../../base/json.js';
import { parseJson } from '../../base/json-documents.js';
import { localName } from '../../base/names.js';
import { formatCell, parseCell } from '../../format/cell.js';
import type { Keys, TaxonomyCell, TaxonomyExtract, TaxonomyTable } from '../../format/generated/types.js';

/** The bytes of a taxonomy file by its URL, if the supplied taxonomy has it. Nothing is ever fetched. */
export type TaxonomyFiles = (url: string) => Promise<Buffer | undefined>;

const ASPECTS = ['concept', 'unit', 'entity', 'period', 'language'];
const NOT_TABLES = /\/(FilingIndicators|FootNotes)\.json$/i;

export function fixedDimensions(cell: TaxonomyCell): Keys {
  const fixed = Object.entries(cell.dimensions).filter(([, member]) => !member.startsWith('$'));
  return Object.fromEntries(fixed.map(([name, member]) => [localName(name), member]));
}

export function openDimensions(cell: TaxonomyCell): [dimension: string, column: string][] {
  const open = Object.entries(cell.dimensions).filter(([, member]) => member.startsWith('$'));
  return open.map(([name, member]) => [name, member.slice(1)]);
}

/** `C_02.00` of `c_02.00.a.csv`: for older modules, which do not state a table's filing indicator. */
export function indicatorOfFile(file: string): string {
  return file.replace(/(\.[a-z]+)*\.csv$/i, '').toUpperCase();
}

/** `c_02.00.a` of a table file's URL. */
export function tableOfUrl(url: string): string {
  return url.replace(/^.*\/|\.json$/g, '');
}

// A value of the wrong shape is kept as a text that matches nothing. Dropping a dimension would move a cell.
function textOf(value: unknown): string {
  return typeof value === 'object' ? '[unreadable]' : String(value);
}

export function textsByKey(value: unknown): Record<string, string> {
  return Object.fromEntries(Object.entries(asObject(value)).map(([key, text]) => [key, textOf(text)]));
}

function cellCode(definition: JsonObject, open: boolean): string | null {
  const entries = Object.entries(asObject(definition['eba:documentation']));
  const cell = parseCell(asText(entries.find(([key]) => key.toLowerCase() === 'cellcode')?.[1]) ?? '');
  if (!cell) return null;
  // Older taxonomies write 999 for an open row or sheet.
  for (const axis of ['row', 'sheet'] as const) if (open && cell[axis] === '999') cell[axis] = '*';
  return formatCell(cell);
}

function cellsOf(template: JsonObject): TaxonomyCell[] {
  const columns = asObject(template.columns);
  return Object.entries(columns).flatMap(([column, value]) => {
    const own = asObject(value);
    const from = asText(asArray(own.propertiesFrom)[0]);
    const groups: [string | null, unknown][] = from
      ? Object.entries(asObject(asObject(columns[from]).propertyGroups))
      : [[null, own]];
    return groups.flatMap(([datapoint, group]): TaxonomyCell[] => {
      const definition = asObject(group);
      const aspects = {
        ...textsByKey(template.dimensions),
        ...textsByKey(definition.dimensions),
        ...textsByKey(own.dimensions),
      };
      if (!aspects.concept || (!from && !own.dimensions)) return [];
      const dimensions = Object.entries(aspects).filter(([name]) => !ASPECTS.includes(name));
      const decimals = own.decimals ?? definition.decimals;
      const open = dimensions.some(([, member]) => member.startsWith('$'));
      return [
        {
          cell: cellCode(definition, open),
          datapoint,
          column,
          concept: aspects.concept,
          dimensions: Object.fromEntries(dimensions.sort(([a], [b]) => compareText(a, b))),
          unit: aspects.unit ?? null,
          decimals: decimals === undefined ? null : textOf(decimals),
        },
      ];
    });
  });
}

/** The prefixes of the values that a table's key columns allow, to spread into the table. */
function keyDomains(template: JsonObject): Pick<TaxonomyTable, 'key_domains'> {
  const allowed = Object.values(asObject(template.columns)).flatMap((column) =>
    Object.keys(asObject(asObject(asObject(column)['eba:documentation']).AllowedValue)),
  );
  return allowed.length > 0 ? { key_domains: distinct(allowed.map((member) => member.replace(/:.*/, ''))) } : {};
}

function parseFile(url: string, bytes: Buffer): JsonObject {
  return asObject(parseJson({ name: url, bytes }, 'the taxonomy as it was published'));
}

function tablesOf(url: string, bytes: Buffer, module: JsonObject): TaxonomyTable[] {
  const document = parseFile(url, bytes);
  const templates = asObject(document.tableTemplates);
  return Object.entries(asObject(module.tables)).flatMap(([id, value]) => {
    const table = asObject(value);
    const [template, file] = [asText(table.template) ?? id, asText(table.url)?.toLowerCase()];
    if (!file || !Object.hasOwn(templates, template)) return [];
    return {
      url,
      sha256: sha256(bytes),
      file,
      filing_indicator: asText(asObject(table['eba:documentation']).FilingIndicator) ?? indicatorOfFile(file),
      namespaces: textsByKey(asObject(document.documentInfo).namespaces),
      ...keyDomains(asObject(templates[template])),
      cells: cellsOf(asObject(templates[template])),
    };
  });
}

/** The URL of a module's JSON file. Some filings leave the scheme out. A bare file name says nothing of the release. */
function moduleUrl(entryPoint: string): string | undefined {
  const url = `${/^[a-z]+:\/\//i.test(entryPoint) ? '' : 'http://'}${entryPoint.replace(/\.xsd$/i, '.json')}`;
  return URL.canParse(url) && /^[a-z]+:\/\/[^/]*\w\.\w[^/]*\/./i.test(url) ? url : undefined;
}

/** The cells of a module, or undefined if the taxonomy lacks it. `wanted` names the only CSV files to cover. */
export async function extractTaxonomy(
  files: TaxonomyFiles,
  entryPoint: string,
  wanted: string[] | null,
): Promise<TaxonomyExtract | undefined> {
  const url = moduleUrl(entryPoint);
  const bytes = url && (await files(url));
  if (!url || !bytes) return undefined;
  const module = parseFile(url, bytes);
  const info = asObject(module.documentInfo);
  const known = Object.values(asObject(module.tables)).map((table) => asText(asObject(table).url)?.toLowerCase());
  const tables = tablesOf(url, bytes, module);
  const missing: string[] = [];
  for (const reference of asArray(info.extends).map(textOf)) {
    const tableUrl = URL.parse(reference, url)?.href ?? reference;
    const file = `${tableOfUrl(tableUrl).toLowerCase()}.csv`;
    if (NOT_TABLES.test(tableUrl) || (wanted && known.includes(file) && !wanted.includes(file))) continue;
    const tableBytes = await files(tableUrl);
    if (tableBytes) tables.push(...tablesOf(tableUrl, tableBytes, module));
    else missing.push(tableUrl);
  }
  return {
    entry_point: url,
    module_version: asText(asObject(info['eba:documentation']).ModuleVersion) ?? null,
    sha256: sha256(bytes),
    tables: tables.filter((table) => table.cells.length > 0).sort((a, b) => compareText(a.file, b.file)),
    missing: missing.sort(),
  };
}
