import { posix } from 'node:path';
import { EvidenceError, messageOf } from '../../base/errors.js';
import { asArray, asObject, asText, compareText, type JsonObject } from '../../base/json.js';
import { faultLine } from '../../base/json-documents.js';
import { requireWithin } from '../../base/limits.js';
import { counted } from '../../base/wording.js';
import type { TaxonomyExtract } from '../../format/generated/types.js';
import { finding, gap } from '../../format/notices.js';
import { indicatorOfFile, textsByKey } from '../taxonomy/taxonomy-extract.js';
import { readCsvRows } from './csv-rows.js';
import { readCsvTable } from './csv-table.js';
import { type FactSink, type Filing, type FilingContent, isTrue, templateNotDeclared, unreadable } from './filing.js';
import { readWhole, type ZipMember } from './zip-file.js';

const NOT_TABLES = ['parameters.csv', 'filingindicators.csv', 'footnotes.csv'];

interface ReportPackage {
  name: string;
  report: JsonObject;
  /** The CSV files beside report.json, by their names in lower case. */
  files: Map<string, ZipMember>;
}

/** `reports/c_01.00.csv`, whatever the root folder is called. */
function fileOf(member: ZipMember): string {
  return member.name.split('/').slice(-2).join('/');
}

async function readPairs(
  pack: ReportPackage,
  file: string,
  headers: string[],
  pairs = new Map<string, string>(),
): Promise<Map<string, string>> {
  const member = pack.files.get(file);
  if (!member) return pairs;
  const place = `${pack.name}, ${fileOf(member)}`;
  requireWithin('valueBytes', member.size, place);
  await readCsvRows(member, place, (header) => {
    const [key = -1, value = -1] = headers.map((wanted) =>
      header.findIndex((name) => name.toLowerCase() === wanted.toLowerCase()),
    );
    if (key < 0 || value < 0) throw unreadable(`${place}, line 1`, `the header must be ${headers.join(',')}`);
    return (row, line) => {
      const [name, text] = [row[key]?.trim() ?? '', row[value]?.trim() ?? ''];
      if ((pairs.get(name) ?? text) !== text)
        throw unreadable(`${place}, line ${line}`, `${name} is given twice, with different values`);
      if (name) pairs.set(name, text);
    };
  });
  return pairs;
}

async function readPackage(
  pack: ReportPackage,
  taxonomy: TaxonomyExtract | null,
  sink: FactSink,
): Promise<FilingContent> {
  const inline = new Map(Object.entries(textsByKey(pack.report.parameters)));
  const parameters = await readPairs(pack, 'parameters.csv', ['name', 'value'], inline);
  const declared = await readPairs(pack, 'filingindicators.csv', ['templateID', 'reported']);
  const [entity, date] = [parameters.get('entityID'), parameters.get('refPeriod')];
  const content: FilingContent = {
    entities: entity ? [entity.slice(entity.indexOf(':') + 1)] : [],
    dates: date ? [date] : [],
    indicators: new Map([...declared].map(([template, text]) => [template, isTrue(text)])),
    facts: 0,
    gaps: [],
    findings: [],
  };
  for (const [name, member] of pack.files) {
    if (NOT_TABLES.includes(name)) continue;
    const file = fileOf(member);
    const table = taxonomy?.tables.find((candidate) => candidate.file === name);
    const read = await readCsvTable({ member, file, place: `${pack.name}, ${file}`, table, parameters }, sink);
    content.facts += read.facts;
    requireWithin('facts', content.facts, pack.name);
    if (read.keysUnknown)
      content.gaps.push(
        gap(
          'KEY_COLUMNS_UNKNOWN',
          file,
          `${file} has one column per fact, and only the taxonomy tells its keys from its facts. Every value is listed.`,
          "Add this table's taxonomy to the request.",
        ),
      );
    if (read.suffixes.count > 0)
      content.findings.push(
        finding(
          'DECIMALS_SUFFIX_USED',
          file,
          `${file} has ${counted(read.suffixes.count, 'value')} with a decimals suffix, from line ${read.suffixes.firstLine}. The EBA's filing rules forbid that.`,
          'Have the XBRL writer state decimals in parameters.csv; a supervisor may reject the file.',
        ),
      );
    const indicator = table?.filing_indicator ?? indicatorOfFile(name);
    // Without the taxonomy the indicator is a guess, so only an explicit "not filed" counts.
    const filed = content.indicators.get(indicator) ?? !table;
    if (read.facts === 0 && content.indicators.get(indicator) === false)
      content.findings.push(
        finding(
          'EMPTY_TABLE_NOT_FILED',
          file,
          `${file} is in the package without facts, though the filing indicators declare ${indicator} as not filed.`,
          'Leave the file out of the package; a supervisor may reject the filing.',
        ),
      );
    if (read.facts > 0 && !filed)
      content.findings.push(
        templateNotDeclared(
          indicator,
          `${file} holds ${counted(read.facts, 'fact')}, but the filing indicators do not declare ${indicator} as filed.`,
        ),
      );
  }
  return content;
}

async function readReportJson(name: string, member: ZipMember): Promise<JsonObject> {
  let text = '';
  try {
    text = new TextDecoder().decode(await readWhole(member, 'valueBytes'));
    return asObject(JSON.parse(text));
  } catch (cause) {
    const place = `${name}, ${fileOf(member)}`;
    if (cause instanceof SyntaxError)
      throw unreadable(`${place}, line ${faultLine(text)}`, 'this is not valid JSON', cause);
    throw cause instanceof EvidenceError ? cause : unreadable(place, messageOf(cause), cause);
  }
}

export async function openCsvPackage(name: string, descriptor: ZipMember, members: ZipMember[]): Promise<Filing> {
  const report = await readReportJson(name, descriptor);
  const info = asObject(report.documentInfo);
  if (!asText(info.documentType)?.includes('xbrl-csv'))
    throw unreadable(`${name}, ${fileOf(descriptor)}`, 'documentInfo.documentType does not say xBRL-CSV');
  const files = new Map<string, ZipMember>();
  const folder = posix.dirname(descriptor.name);
  for (const member of [...members].sort((a, b) => compareText(a.name.toLowerCase(), b.name.toLowerCase()))) {
    if (!/\.csv$/i.test(member.name)) continue;
    const file = posix.basename(member.name).toLowerCase();
    if (posix.dirname(member.name) !== folder) throw unreadable(name, `${member.name} lies outside ${folder}/`);
    if (files.has(file)) throw unreadable(name, `the ZIP holds ${member.name} twice`);
    files.set(file, member);
  }
  return {
    name,
    format: 'xbrl-csv',
    entryPoint: asText(asArray(info.extends)[0]) ?? null,
    tableFiles: [...files.keys()].filter((file) => !NOT_TABLES.includes(file)),
    read: (taxonomy, _stated, sink) => readPackage({ name, report, files }, taxonomy, sink),
    close: () => undefined,
  };
}
