import { describe, expect, it } from 'vitest';
import {
  DATE,
  ENTITY,
  filledFiling,
  RELEASE,
  syntheticTable,
  taxonomyTexts,
} from '../../../support/synthetic-filing.js';
import { csvFilesOf, csvOf, type Files, read, xmlOf, zipOf } from './reading.js';

const capital = syntheticTable('C_01.00', { rows: 2 });
const exposures = syntheticTable('C_28.00', { rows: 'open', first: 10 });
const taxonomy = taxonomyTexts([capital, exposures]);
const filing = filledFiling([capital]);
const files = csvFilesOf(filing);

const table = (text: string | Buffer) => csvOf(filing, { 'c_01.00.csv': text });
const open = (text: string) => csvOf(filledFiling([exposures]), { 'c_28.00.csv': text });
const renamed = (rename: (name: string) => string) =>
  zipOf(Object.fromEntries(Object.entries(files).map(([name, text]) => [rename(name), text])));
const edited = (name: string, from: string | RegExp, to: string) =>
  csvOf(filing, { [name]: files[`filing/reports/${name}`].replace(from, to) });
const editedTaxonomy = (from: string, to: string): Files =>
  Object.fromEntries(Object.entries(taxonomy).map(([path, text]) => [path, text.replaceAll(from, to)]));

describe('a report package', () => {
  it.each([
    ['a root folder', zipOf(files)],
    ['no root folder', renamed((name) => name.replace('filing/', ''))],
    ['backslashes in its paths', renamed((name) => name.replaceAll('/', '\\'))],
    ['names in capitals', renamed((name) => name.toUpperCase())],
    ['META-INF/reports.json', renamed((name) => name.replace('reportPackage', 'reports'))],
    ['a draft document type', edited('report.json', '2021/xbrl-csv', 'CR/2021-02-03/xbrl-csv}')],
    ['an entry point without a scheme', edited('report.json', 'http://taxonomy', 'taxonomy')],
    ['templateId and TRUE', csvOf(filing, { 'FilingIndicators.csv': 'templateId,reported\nC_01.00,TRUE' })],
    ['no unused parameter', edited('parameters.csv', /decimalsPercentage.*/, '')],
    [
      'a deeply nested parameter',
      edited(
        'report.json',
        /^\{/,
        `{"parameters":{"a":{"toString":1,"b":${'['.repeat(50_000)}${']'.repeat(50_000)}}},`,
      ),
    ],
    ['footnotes', csvOf(filing, { 'FootNotes.csv': 'datapoint,factValue\ndp1,see note' })],
    ['a BOM, mixed line ends and empty rows', table('\uFEFFdatapoint,factvalue\r\ndp1,1001\n\n,\r\ndp2,"2001"')],
    ['columns in another order', table('factValue,unit,datapoint\n1001,xbrli:pure,dp1\n2001,,dp2\n,,dp3\n')],
  ])('is read with %s', async (_, bytes) => {
    const { facts, series, codes, content } = await read(bytes, taxonomy);
    expect(facts).toMatchObject([
      { cell: 'C 01.00 r0010 c0010', value: '1001', unit: 'EUR', decimals: '-3', line: 2 },
      { cell: 'C 01.00 r0020 c0010', value: '2001' },
    ]);
    expect([series(), codes, content.facts]).toEqual([
      { entity: ENTITY, module: 'corep_syn', referenceDate: DATE },
      [],
      2,
    ]);
  });

  it('claims no cell, metric, unit or accuracy without a taxonomy', async () => {
    const [fact] = (await read(csvOf(filledFiling([exposures])))).facts;
    expect(fact).toMatchObject({ cell: null, concept: null, unit: null, decimals: null, datapoint: 'dp10' });
    expect([fact.keys, fact.file]).toEqual([{ qINC: 'CP1' }, 'reports/c_28.00.csv']);
  });

  it('reads the special values, and counts lines across quoted line breaks', async () => {
    const { facts } = await read(table('datapoint,factValue\ndp1,"a\nb"\ndp2,#nil\ndp3,#empty\ndp4,##1\ndp5,#none\n'));
    expect(facts.map(({ value, line }) => [value, line])).toEqual([
      ['a\nb', 2],
      [null, 4],
      ['', 5],
      ['#1', 6],
    ]);
  });

  it('takes the unit from its column only where the datapoint says so', async () => {
    const bytes = table('datapoint,factValue,unit\ndp1,1,iso4217:USD\ndp1,2,iso4217:GBP\n');
    const units = async (from: Files) => (await read(bytes, from)).facts.map(({ unit }) => unit);
    expect(await units(editedTaxonomy('$baseCurrency', '$unit'))).toEqual(['USD', 'GBP']);
    expect(await units(taxonomy)).toEqual(['EUR', 'EUR']);
  });

  it("takes a pure number's accuracy from the taxonomy, so a count is no percentage", async () => {
    const counts = editedTaxonomy(
      'Monetary","dimensions":{"concept":"eba_met:qMET","eba_dim:qACK":"eba_qTP:qx1","unit":"$baseCurrency"',
      'Integer","dimensions":{"concept":"eba_met:qMET"',
    );
    const { facts } = await read(edited('parameters.csv', /$/, 'decimalsInteger,0\n'), counts);
    expect(facts[0]).toMatchObject({ unit: 'pure', decimals: '0' });
  });

  it('keeps an unknown datapoint, without a cell', async () => {
    const { facts } = await read(table('datapoint,factValue\ndp10,5\n'), taxonomy);
    expect(facts).toMatchObject([{ cell: null, datapoint: 'dp10', value: '5' }]);
  });

  it('does not merge rows by dropping a key that the taxonomy does not know', async () => {
    const { facts } = await read(open('datapoint,factValue,INC,qINC\ndp10,5,A,\ndp10,6,B,\ndp10,7,,C\n'), taxonomy);
    expect(facts.map(({ cell, keys }) => [cell, keys])).toEqual([
      [null, { INC: 'A' }],
      [null, { INC: 'B' }],
      ['C 28.00 c0010', { qINC: 'C' }],
    ]);
  });

  it('keeps a key called __proto__', async () => {
    const { facts } = await read(open('datapoint,factValue,__proto__\ndp10,5,A\n'));
    expect(Object.values(facts[0].keys)).toEqual(['A']);
  });

  it.each(['C_01.00,false', 'C_02.00,true'])('reports facts whose indicators say only %s', async (row) => {
    const bytes = csvOf(filing, { 'FilingIndicators.csv': `templateID,reported\n${row}\n` });
    expect((await read(bytes, taxonomy)).codes).toEqual(['TEMPLATE_NOT_DECLARED']);
  });

  it("takes a table's indicator from the module, not from its name", async () => {
    const bytes = edited('FilingIndicators.csv', 'C_01.00', 'C_00.09');
    const module = editedTaxonomy('"FilingIndicator":"C_01.00"', '"FilingIndicator":"C_00.09"');
    expect([(await read(bytes, module)).codes, (await read(bytes)).codes]).toEqual([[], []]);
  });
});

describe('a table with a column for each fact', () => {
  const bytes = open('c0010,c0020\nA,5\nB,\n');

  it('is told its keys by the taxonomy', async () => {
    const fact = {
      dimensions: { concept: 'eba_met:si1' },
      'eba:documentation': { CellCode: '{C 28.00, r999, c0020}' },
    };
    const template = { dimensions: { 'eba_dim:qINC': '$c0010' }, columns: { c0010: {}, c0020: fact } };
    const path = `${RELEASE}/tab/c_28.00/c_28.00.json`;
    const { facts, codes } = await read(bytes, {
      ...taxonomy,
      [path]: JSON.stringify({ tableTemplates: { 'C_28.00': template } }),
    });
    expect([facts, codes]).toMatchObject([[{ cell: 'C 28.00 c0020', keys: { qINC: 'A' }, value: '5' }], []]);
  });

  it('lists every value without one, and says so', async () => {
    const { facts, codes } = await read(bytes);
    expect([facts.map(({ value }) => value), codes]).toEqual([['A', '5', 'B'], ['KEY_COLUMNS_UNKNOWN']]);
  });
});

describe('an unreadable package', () => {
  it.each([
    [
      'has an open quote',
      table('datapoint,factValue\ndp1,1\ndp2,"2\n'),
      /reports\/c_01.00.csv, line 3: Quote Not Closed/,
    ],
    ['has a decimal comma', table('datapoint,factValue\ndp1,1,5\n'), /line 2: the row has a value in a column/],
    ['has one under an unnamed column', table('datapoint,factValue,\ndp1,1,5\n'), /line 2: the row has a value in a/],
    ['leaves a field out', open('datapoint,qINC,factValue\ndp10,5\n'), /line 2: the row ends before its factValue/],
    ['uses semicolons', table('datapoint;factValue\ndp1;1\n'), /line 1: the header must name datapoint/],
    ['uses tabs', table('datapoint\tfactValue\ndp1\t1\n'), /line 1: the header must name datapoint/],
    ['names a column twice', table('datapoint,factValue,factvalue\n'), /line 1: the header names factvalue twice/],
    ['has a value without a datapoint', table('datapoint,factValue\n,1\n'), /line 2: a value has no datapoint/],
    ['is not UTF-8', table(Buffer.from('datapoint,factValue\ndp1,1\ndp2,é\n', 'latin1')), /line 3: .* not UTF-8/],
    ['gives two dates', edited('parameters.csv', /$/, 'refPeriod,2025-12-31\n'), /line 7: refPeriod is given twice/],
    [
      'gives another in report.json',
      edited('report.json', /^\{/, '{"parameters":{"refPeriod":"2025-12-31"},'),
      /refPeriod is given twice/,
    ],
    [
      'has a broken report.json',
      edited('report.json', '}}', ''),
      /^filing.dat, reports\/report.json, line 1: this is not valid JSON/,
    ],
    ['is of another type', edited('report.json', 'xbrl-csv', 'xbrl-json'), /does not say xBRL-CSV/],
    ['has a table elsewhere', zipOf({ ...files, 'filing/c_02.00.csv': '' }), /c_02.00.csv lies outside/],
    ['has a table twice', csvOf(filing, { 'C_01.00.csv': '' }), /holds .* twice/],
    ['has two reports', zipOf({ ...files, 'a.xbrl': xmlOf(filing) }), /several reports/],
    ['has no report', zipOf({ 'a.txt': '', 'b.txt': '' }), /neither reports\/report.json nor/],
    ['is cut short', zipOf(files).subarray(0, -30), /^filing.dat: it cannot be opened/],
  ])('is refused with the place if it %s', async (_, bytes, message) => {
    await expect(read(bytes)).rejects.toMatchObject({
      code: 'FILING_UNREADABLE',
      message: expect.stringMatching(message),
    });
  });
});

describe('what xBRL-CSV allows and the EBA does not', () => {
  const valuesOf = ({ facts }) => facts.map(({ value, decimals }) => [value, decimals]);

  it('reads a decimals suffix as accuracy, with a finding', async () => {
    const result = await read(table('datapoint,factValue\ndp1,4250000000d-6\ndp2,12 d INF\n'), taxonomy);
    expect(valuesOf(result)).toEqual([
      ['4250000000', '-6'],
      ['12', 'INF'],
    ]);
    expect(result.content.findings).toMatchObject([
      {
        code: 'DECIMALS_SUFFIX_USED',
        message: expect.stringContaining('2 values with a decimals suffix, from line 2'),
      },
    ]);
  });

  it('leaves what may be an identifier as filed, where no taxonomy says that it is a number', async () => {
    const result = await read(table('datapoint,factValue\ndp1,4250000000d-6\ndp2,12345d6\ndp3,0.1525d4\n'));
    expect(valuesOf(result)).toEqual([
      ['4250000000', '-6'],
      ['12345d6', null],
      ['0.1525', '4'],
    ]);
  });

  it.each([
    ['false', ['EMPTY_TABLE_NOT_FILED']],
    ['true', []],
  ])('judges an empty table file under the indicator %s', async (reported, codes) => {
    const indicators = `templateID,reported\nC_01.00,true\nC_28.00,${reported}`;
    for (const empty of ['', 'datapoint,factValue\n'])
      expect(
        (await read(csvOf(filing, { 'FilingIndicators.csv': indicators, 'c_28.00.csv': empty }), taxonomy)).codes,
      ).toEqual(codes);
  });
});

it.each([{}, { 'receipt.pdf': '%PDF' }])('says that a ZIP holds a ZIP', async (beside) => {
  await expect(read(zipOf({ 'inner.zip': zipOf(files), ...beside }))).rejects.toThrow(
    'the ZIP holds a ZIP (inner.zip)',
  );
});
