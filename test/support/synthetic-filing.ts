import { createWriteStream, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ZipArchive } from 'archiver';

export const ENTITY = 'DUMMYLEI123456789012.CON';
export const DATE = '2026-03-31';
/** The release's URL less its scheme, which is also its path in a folder laid out by URL. */
export const RELEASE = 'taxonomy.example/fws/corep/4.2';
export const ENTRY_POINT = `http://${RELEASE}/mod/corep_syn`;

const NAMESPACES = Object.fromEntries(
  ['met', 'dim', 'qTP', 'CU', 'typ'].map((name) => [`eba_${name}`, `http://taxonomy.example/dict/${name}`]),
);
const TYPES = {
  monetary: { unit: '$baseCurrency', decimals: '$decimalsMonetary', xml: ' unitRef="EUR" decimals="-3"' },
  percent: { unit: undefined, decimals: '$decimalsPercentage', xml: ' unitRef="pure" decimals="4"' },
  text: { unit: undefined, decimals: undefined, xml: '' },
};

export interface TableShape {
  /** A number of fixed rows, or an open row with the typed key `qINC`. */
  rows?: number | 'open';
  columns?: number;
  /** A number of fixed sheets, or an open sheet with the explicit key `CUS`, such as `eba_CU:USD`. */
  sheets?: number | 'open';
  type?: keyof typeof TYPES;
  /** The number of the first datapoint. Tables of one shape whose numbers overlap share those datapoints. */
  first?: number;
}

export type SyntheticTable = ReturnType<typeof syntheticTable>;

export interface SyntheticFact {
  cell: SyntheticTable['cells'][number];
  keys: Record<string, string>;
  value: string;
}

export interface SyntheticFiling {
  tables: SyntheticTable[];
  /** Called anew for each pass, so that millions of facts need no memory. */
  facts(table: SyntheticTable): Iterable<SyntheticFact>;
  /** The templates to declare, and how. Every table's is filed by default. */
  indicators?: Record<string, boolean>;
}

function axis(letter: string, size: number | 'open'): string[] {
  if (size === 'open') return [`${letter}*`];
  return size === 0 ? [''] : Array.from({ length: size }, (_, at) => letter + String(10 * at + 10).padStart(4, '0'));
}

/** `code` is like `C_01.00` or `C_76.00.w`. Datapoint `dpN` has the metric `qMET` and the member `qACK=qxN`. */
export function syntheticTable(code: string, shape: TableShape = {}) {
  const { rows = 3, columns = 1, sheets = 0, type = 'monetary', first = 1 } = shape;
  const cells = axis('s', sheets)
    .flatMap((sheet) => axis('r', rows).flatMap((row) => axis('c', columns).map((column) => [row, column, sheet])))
    .map((parts, at) => ({
      name: [code.replace('_', ' '), ...parts.filter((part) => /\d/.test(part))].join(' '),
      code: `{${[code, ...parts.filter(Boolean)].join(', ')}}`,
      datapoint: `dp${first + at}`,
      member: `eba_qTP:qx${first + at}`,
    }));
  const keys = [...(sheets === 'open' ? ['CUS'] : []), ...(rows === 'open' ? ['qINC'] : [])];
  return { code, stem: code.toLowerCase(), template: code.replace(/\.[a-z]$/, ''), type: TYPES[type], keys, cells };
}

/** A filing with a fact in every cell, `openRows` times over where a table has keys. */
export function filledFiling(tables: SyntheticTable[], openRows = 2): SyntheticFiling {
  function* facts(table: SyntheticTable): Iterable<SyntheticFact> {
    for (let row = 1; row <= (table.keys.length > 0 ? openRows : 1); row++) {
      const keys = Object.fromEntries(table.keys.map((key) => [key, key === 'CUS' ? `eba_CU:x${row}` : `CP${row}`]));
      for (const cell of table.cells) yield { cell, keys, value: String(Number(cell.datapoint.slice(2)) * 1000 + row) };
    }
  }
  return { tables, facts };
}

function tableDocument({ code, cells, keys, type }: SyntheticTable) {
  const groups = cells.map((cell) => [
    cell.datapoint,
    {
      decimals: type.decimals,
      dimensions: { concept: 'eba_met:qMET', 'eba_dim:qACK': cell.member, unit: type.unit },
      'eba:documentation': { cellcode: cell.code },
    },
  ]);
  const dimensions = Object.fromEntries(keys.map((key) => [`eba_dim:${key}`, `$${key}`]));
  const columns = {
    datapoint: { propertyGroups: Object.fromEntries(groups) },
    factValue: { propertiesFrom: ['datapoint'], dimensions },
  };
  return { documentInfo: { namespaces: NAMESPACES }, tableTemplates: { [code]: { columns } } };
}

/** The JSON files of a module, by their paths below `root`. */
export function taxonomyTexts(tables: SyntheticTable[], root = RELEASE): Record<string, string> {
  const path = ({ stem }: SyntheticTable) => `tab/${stem}/${stem}.json`;
  const listed = tables.map(({ code, stem, template }) => [
    `t${code}`,
    { template: code, url: `${stem}.csv`, 'eba:documentation': { FilingIndicator: template } },
  ]);
  const module = {
    documentInfo: {
      extends: tables.map((table) => `../${path(table)}`),
      'eba:documentation': { ModuleVersion: '4.1.0' },
    },
    tables: Object.fromEntries(listed),
  };
  return Object.fromEntries([
    [`${root}/mod/corep_syn.json`, JSON.stringify(module)],
    ...tables.map((table) => [`${root}/${path(table)}`, JSON.stringify(tableDocument(table))]),
  ]);
}

function indicatorsOf({ tables, indicators }: SyntheticFiling): [string, boolean][] {
  return Object.entries(indicators ?? Object.fromEntries(tables.map(({ template }) => [template, true])));
}

const xmlText = (text: string) => text.replace(/[&<>\r]/g, (character) => `&#${character.charCodeAt(0)};`);

function contextOf(id: string, members: Record<string, string>): string {
  const scenario = Object.entries(members).map(([name, value]) =>
    name === 'qINC'
      ? `<xbrldi:typedMember dimension="eba_dim:qINC"><eba_typ:ID>${xmlText(value)}</eba_typ:ID></xbrldi:typedMember>`
      : `<xbrldi:explicitMember dimension="eba_dim:${name}">${value}</xbrldi:explicitMember>`,
  );
  const entity = `<entity><identifier scheme="https://eurofiling.info/eu/rs">${ENTITY}</identifier></entity>`;
  const rest = scenario.length > 0 ? `<scenario>${scenario.join('')}</scenario>` : '';
  return `<context id="${id}">${entity}<period><instant>${DATE}</instant></period>${rest}</context>\n`;
}

/** The filing as xBRL-XML, an element a line. A datapoint that two tables share is written twice. */
export function* xmlChunks(filing: SyntheticFiling, { factsFirst = false } = {}): Iterable<string> {
  const namespaces = Object.entries({
    link: 'http://www.xbrl.org/2003/linkbase',
    xlink: 'http://www.w3.org/1999/xlink',
    xsi: 'http://www.w3.org/2001/XMLSchema-instance',
    xbrldi: 'http://xbrl.org/2006/xbrldi',
    iso4217: 'http://www.xbrl.org/2003/iso4217',
    find: 'http://www.eurofiling.info/xbrl/ext/filing-indicators',
    ...NAMESPACES,
  }).map(([prefix, uri]) => ` xmlns:${prefix}="${uri}"`);
  function* each(write: (id: string, fact: SyntheticFact, table: SyntheticTable) => string) {
    let number = 0;
    for (const table of filing.tables) for (const fact of filing.facts(table)) yield write(`c${++number}`, fact, table);
  }
  function* definitions() {
    yield '<unit id="EUR"><measure>iso4217:EUR</measure></unit><unit id="pure"><measure>pure</measure></unit>\n';
    yield contextOf('c0', {});
    for (const [template, filed] of indicatorsOf(filing))
      yield `<find:fIndicators><find:filingIndicator contextRef="c0" find:filed="${filed}">${template}</find:filingIndicator></find:fIndicators>\n`;
    yield* each((id, { cell, keys }) => contextOf(id, { qACK: cell.member, ...keys }));
  }
  const facts = each(
    (id, { value }, { type }) => `<eba_met:qMET contextRef="${id}"${type.xml}>${xmlText(value)}</eba_met:qMET>\n`,
  );
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<xbrl xmlns="http://www.xbrl.org/2003/instance"${namespaces.join('')}>\n`;
  yield `<link:schemaRef xlink:type="simple" xlink:href="${ENTRY_POINT}.xsd"/>\n`;
  for (const part of factsFirst ? [facts, definitions()] : [definitions(), facts]) yield* part;
  yield '</xbrl>\n';
}

function csvField(text: string): string {
  const escaped = text.replace(/^#/, '##');
  return /[",\r\n]/.test(escaped) ? `"${escaped.replaceAll('"', '""')}"` : escaped;
}

/** The filing as the files of an xBRL-CSV report package. */
export function csvChunks(filing: SyntheticFiling): Record<string, Iterable<string>> {
  function* rows(table: SyntheticTable) {
    yield `${['datapoint', 'factValue', ...table.keys].join()}\n`;
    for (const { cell, keys, value } of filing.facts(table))
      yield `${[cell.datapoint, value, ...table.keys.map((key) => keys[key])].map(csvField).join()}\n`;
  }
  const documentInfo = { documentType: 'https://xbrl.org/2021/xbrl-csv', extends: [`${ENTRY_POINT}.json`] };
  return {
    'filing/META-INF/reportPackage.json': ['{"documentInfo":{"documentType":"https://xbrl.org/report-package/2023"}}'],
    'filing/reports/report.json': [JSON.stringify({ documentInfo })],
    'filing/reports/parameters.csv': [
      `name,value\nentityID,rs:${ENTITY}\nrefPeriod,${DATE}\nbaseCurrency,iso4217:EUR\ndecimalsMonetary,-3\ndecimalsPercentage,4\n`,
    ],
    'filing/reports/FilingIndicators.csv': ['templateID,reported\n', ...indicatorsOf(filing).map((row) => `${row}\n`)],
    ...Object.fromEntries(filing.tables.map((table) => [`filing/reports/${table.stem}.csv`, rows(table)])),
  };
}

function streamOf(chunks: Iterable<string>): Readable {
  function* batches() {
    let batch = '';
    for (const chunk of chunks) {
      batch += chunk;
      if (batch.length < 65_536) continue;
      yield Buffer.from(batch);
      batch = '';
    }
    yield Buffer.from(batch);
  }
  return Readable.from(batches(), { objectMode: false });
}

export async function writeXmlFiling(path: string, filing: SyntheticFiling, options = {}): Promise<void> {
  await pipeline(streamOf(xmlChunks(filing, options)), createWriteStream(path));
}

export async function writeCsvFiling(path: string, filing: SyntheticFiling): Promise<void> {
  const zip = new ZipArchive({ zlib: { level: 1 } });
  for (const [name, chunks] of Object.entries(csvChunks(filing)))
    zip.append(streamOf(chunks), { name, date: new Date(DATE) });
  await Promise.all([pipeline(zip, createWriteStream(path)), zip.finalize()]);
}

/** Writes a folder laid out by URL, for a request's `taxonomy`. */
export function writeTaxonomy(folder: string, tables: SyntheticTable[]): void {
  for (const [path, text] of Object.entries(taxonomyTexts(tables))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}
