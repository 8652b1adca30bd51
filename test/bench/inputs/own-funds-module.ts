import { createWriteStream, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ZipArchive } from 'archiver';
import { openTaxonomyPackage } from '../../../src/evidence/taxonomy/taxonomy-files.js';
import { corpus } from '../../support/corpus.js';
import { DATE, ENTITY } from '../../support/synthetic-filing.js';
import type { FiledValue } from './module-pipeline.js';

const OPEN_ROWS = 5;
const ENTRY_POINT = 'http://www.eba.europa.eu/eu/fr/xbrl/crr/fws/corep/4.2/mod/corep_of.json';
const PARAMETERS = {
  entityID: `rs:${ENTITY}`,
  refPeriod: DATE,
  baseCurrency: 'iso4217:EUR',
  decimalsMonetary: -4,
  decimalsPercentage: 4,
  decimalsInteger: 0,
  decimalsDecimal: 2,
};

/** By the taxonomy's letter for a numeric type. */
const VALUES = {
  m: (seed: number) => String((seed % 500_000) * 10_000),
  p: (seed: number) => `0.${String(seed % 10_000).padStart(4, '0')}`,
  i: (seed: number) => String(seed % 900),
  r: (seed: number) => `${seed % 90}.5`,
};

function keyValue({ AllowedValue: members, type }, row: number): string {
  if (members) return Object.keys(members).at(row) ?? Object.keys(members)[0];
  return { d: `2026-03-0${row + 1}`, i: String(row + 1) }[type] ?? `K${row + 1}`;
}

/** The lines of a table's CSV file, with a value in each numeric cell. Its facts are added to `facts`. */
function filledTable({ columns }, facts: FiledValue[], revision: number): string[] {
  const about = (column) => column['eba:documentation'] ?? {};
  const keyNames = Object.keys(columns).filter((name) => about(columns[name]).headerCode);
  const rows = Array.from({ length: OPEN_ROWS }, (_, row) => keyNames.map((key) => keyValue(about(columns[key]), row)));
  const lines = [['datapoint', 'factValue', ...keyNames, ...(columns.unit ? ['unit'] : [])].join()];
  for (const row of new Map(rows.map((values) => [values.join(), values])).values()) {
    for (const [datapoint, group] of Object.entries<{ dimensions }>(columns.datapoint.propertyGroups)) {
      const { type, cellcode } = about(group);
      const value = VALUES[type]?.(Number(datapoint.slice(2)) * 7919 + lines.length + revision);
      if (!value) continue;
      const unit = columns.unit ? [group.dimensions.unit === '$unit' ? 'iso4217:EUR' : ''] : [];
      lines.push([datapoint, value, ...row, ...unit].join());
      const parts = cellcode.slice(1, -1).replace('_', ' ').split(', ');
      const cell = parts.filter((part) => !part.includes('*')).join(' ');
      facts.push({ cell, keys: Object.fromEntries(keyNames.map((key, at) => [key, row[at]])), value });
    }
  }
  return lines;
}

/** Writes `filing.zip` with a value in every numeric cell of the EBA's own-funds module, release 4.2. Each revision has other values. */
export async function writeOwnFundsFiling(folder: string, revision = 0) {
  const taxonomy = corpus('taxonomy-packages', 'corep-4.2.zip');
  const { entries, close } = await openTaxonomyPackage(taxonomy, 'corep-4.2.zip');
  const read = async (ending: string) =>
    JSON.parse(String(await entries.find(({ path }) => path.endsWith(ending)).read()));
  const facts: FiledValue[] = [];
  const files: Record<string, string[]> = {};
  const templates = new Set<string>();
  for (const link of (await read('/mod/corep_of.json')).documentInfo.extends) {
    const table = link.split('/')[2];
    if (!link.startsWith('../tab/') || !entries.some(({ path }) => path.endsWith(link.slice(2)))) continue;
    const lines = filledTable(
      Object.values<{ columns }>((await read(link.slice(2))).tableTemplates)[0],
      facts,
      revision,
    );
    if (lines.length === 1) continue;
    files[`reports/${table}.csv`] = lines;
    templates.add(`${table.replace(/\.[a-z]+$/, '').toUpperCase()},true`);
  }
  close();
  const documentInfo = (documentType: string, more = {}) => [
    JSON.stringify({ documentInfo: { documentType, ...more } }),
  ];
  files['META-INF/reportPackage.json'] = documentInfo('https://xbrl.org/report-package/2023');
  files['reports/report.json'] = documentInfo('https://xbrl.org/2021/xbrl-csv', { extends: [ENTRY_POINT] });
  files['reports/parameters.csv'] = ['name,value', ...Object.entries(PARAMETERS).map((pair) => pair.join())];
  files['reports/FilingIndicators.csv'] = ['templateID,reported', ...templates];

  mkdirSync(folder, { recursive: true });
  const zip = new ZipArchive();
  for (const [name, lines] of Object.entries(files))
    zip.append(`${lines.join('\r\n')}\r\n`, { name: `filing/${name}` });
  await Promise.all([pipeline(zip, createWriteStream(join(folder, 'filing.zip'))), zip.finalize()]);
  return { facts, taxonomy };
}
