import { describe, expect, it } from 'vitest';
import { nameFindings, seriesFindings } from '../../../../src/evidence/filing/identify.js';
import {
  DATE,
  ENTITY,
  filledFiling,
  RELEASE,
  syntheticTable,
  taxonomyTexts,
} from '../../../support/synthetic-filing.js';
import { read, xmlOf, zipOf } from './reading.js';

const capital = syntheticTable('C_01.00', { rows: 2 });
const leverage = syntheticTable('C_47.00', { rows: 2, first: 2 });
const exposures = syntheticTable('C_28.00', { rows: 'open', first: 10 });
const taxonomy = taxonomyTexts([capital, leverage, exposures]);
const xml = xmlOf(filledFiling([capital]));
const FIRST = '<eba_met:qMET contextRef="c1" unitRef="EUR" decimals="-3">1001</eba_met:qMET>';
const FILED = ['C 01.00 r0010 c0010=1001', 'C 01.00 r0020 c0010=2001'];
const SERIES = { entity: ENTITY, module: 'corep_syn', referenceDate: DATE };

const placed = async (bytes: string | Buffer, files = taxonomy) =>
  (await read(bytes, files)).facts.map(({ cell, value }) => `${cell}=${value}`);
const withIndicator = (template: string, filed: string, text = xml) =>
  text.replace(
    '</xbrl>',
    `<find:fIndicators><find:filingIndicator contextRef="c0" ${filed}>${template}</find:filingIndicator></find:fIndicators></xbrl>`,
  );

describe('an XML instance', () => {
  it('gives each fact its cell, unit, accuracy and line, and never scales the value', async () => {
    const { facts, series, codes, content } = await read(xml, taxonomy);
    expect(facts[0]).toEqual({
      cell: 'C 01.00 r0010 c0010',
      cells: ['C 01.00 r0010 c0010'],
      datapoint: 'dp1',
      concept: 'eba_met:qMET',
      dimensions: { qACK: 'eba_qTP:qx1' },
      keys: {},
      value: '1001',
      unit: 'EUR',
      decimals: '-3',
      file: 'filing.dat',
      line: xml.split('\n').indexOf(FIRST) + 1,
    });
    expect([series(), codes, content.facts]).toEqual([SERIES, [], 2]);
  });

  it.each<[string, string | Buffer]>([
    ['facts before their contexts, units and indicators', xmlOf(filledFiling([capital]), { factsFirst: true })],
    [
      'a fact that declares its own namespace',
      xml.replace(FIRST, FIRST.replaceAll('eba_met', 'm').replace(' ', ' xmlns:m="http://taxonomy.example/dict/met" ')),
    ],
    [
      'a member that declares its own namespace',
      xml.replace('>eba_qTP:qx1', ' xmlns:t="http://taxonomy.example/dict/qTP">t:qx1'),
    ],
    ['other prefixes, with dots', xml.replaceAll('eba_dim', 'dim_4.0').replace(/\blink([:=])/g, 'l$1')],
    ["a supervisor's envelope", xml.replace('<xbrl ', '<Report><Header>x</Header><xbrl ').concat('</Report>')],
    ['extra attributes', xml.replace('contextRef="c1"', 'contextRef=" c1 " row="0020" id="f1"')],
    [
      'a BOM, CRLF, comments and instructions',
      `\uFEFF${xml.replace('1001', '10<!-- x -->01').replace('<unit', '<?instance-generator a?><unit').replaceAll('\n', '\r\n')}`,
    ],
    ['CDATA and padding', xml.replace('1001', '\n <![CDATA[1001]]> ')],
    ['UTF-16', Buffer.from(`\uFEFF${xml.replace('UTF-8', 'UTF-16')}`, 'utf16le')],
    ['UTF-8 that calls itself UTF-16', xml.replace('UTF-8', 'utf-16')],
    [
      'a declared Latin-1',
      Buffer.from(xml.replace('UTF-8', 'ISO-8859-1').replace('<unit', '<!-- é --><unit'), 'latin1'),
    ],
    ['a ZIP around it, named in capitals', zipOf({ 'REPORT.XBRL': xml, '__MACOSX/._REPORT.XBRL': 'x' })],
  ])('is read with %s', async (_, bytes) => {
    const { facts, series, content } = await read(bytes, taxonomy);
    expect(facts.map(({ cell, value }) => `${cell}=${value}`)).toEqual(FILED);
    expect([series(), content.facts]).toEqual([SERIES, 2]);
  });

  it('keeps nil, empty, zero and digits beyond a double apart', async () => {
    const values = ['xsi:nil="true"> ', '>', '>0', '>9007199254740993.10'];
    const facts = values.map((rest) => `<eba_met:qMET contextRef="c1" unitRef="EUR" ${rest}</eba_met:qMET>`);
    const { facts: found } = await read(xml.replace(FIRST, facts.join('')));
    expect(found.map(({ value }) => value)).toEqual([null, '', '0', '9007199254740993.10', '2001']);
  });

  it('gives every dimension as a key where there is no taxonomy', async () => {
    const { facts } = await read(xmlOf(filledFiling([exposures])));
    expect(facts[1]).toMatchObject({
      cell: null,
      concept: 'eba_met:qMET',
      keys: { qACK: 'eba_qTP:qx10', qINC: 'CP2' },
    });
  });

  it('reads a member by the prefix in force, where one context declares it again', async () => {
    const rows = xmlOf(filledFiling([exposures], 3)).replace('<context id="c2"', '$& xmlns:eba_qTP="urn:other"');
    expect(await placed(rows)).toEqual(['C 28.00 c0010=10001', 'null=10002', 'C 28.00 c0010=10003']);
  });

  it('spells one namespace one way, and two namespaces differently', async () => {
    const alias = '<m:qMET xmlns:m="http://taxonomy.example/dict/met" contextRef="c1">1</m:qMET>';
    const other = '<eba_met:qMET xmlns:eba_met="urn:other" contextRef="c1">1</eba_met:qMET>';
    const { facts } = await read(xml.replace(FIRST, FIRST + alias + other));
    expect(facts.slice(0, 3).map(({ concept }) => concept)).toEqual([
      'eba_met:qMET',
      'eba_met:qMET',
      '{urn:other}qMET',
    ]);
  });
});

describe('placing an XML fact', () => {
  const inFirstScenario = (content: string) => xml.replace('<scenario>', `<scenario>${content}`);

  it.each([
    [
      'one dimension more',
      inFirstScenario('<xbrldi:explicitMember dimension="eba_dim:qX">eba_qTP:qx9</xbrldi:explicitMember>'),
    ],
    ['content that is no dimension', inFirstScenario('<eba_typ:Forecast>yes</eba_typ:Forecast>')],
    [
      'a duration',
      xml.replace(/(id="c1".*)<instant>(.*)<\/instant>/, '$1<startDate>2026-01-01</startDate><endDate>$2</endDate>'),
    ],
    ["another release's metric", xml.replace('contextRef="c1"', 'xmlns:eba_met="urn:met/4.0" contextRef="c1"')],
    ["another release's member", xml.replace('>eba_qTP:qx1', ' xmlns:eba_qTP="urn:old">eba_qTP:qx1')],
  ])('keeps a fact with %s, and gives it no cell', async (_, text) => {
    expect(await placed(text)).toEqual(['null=1001', FILED[1]]);
  });

  it("does not let a context's other content into a typed key", async () => {
    const text = xmlOf(filledFiling([exposures], 1)).replace('<xbrldi:typedMember', '<eba_typ:Note>x</eba_typ:Note>$&');
    expect((await read(text)).facts[0].keys).toMatchObject({ qINC: 'CP1', Note: 'x' });
  });

  it('puts a shared datapoint in each declared template, and counts it once', async () => {
    const { facts, content } = await read(withIndicator('C_47.00', ''), taxonomy);
    expect(facts.map(({ cell }) => cell)).toEqual([
      'C 01.00 r0010 c0010',
      'C 01.00 r0020 c0010',
      'C 47.00 r0010 c0010',
    ]);
    expect([facts[2].cells, content.facts]).toEqual([['C 01.00 r0020 c0010', 'C 47.00 r0010 c0010'], 2]);
  });

  it.each(['false', '0', 'FALSE', 'no'])('takes filed="%s" in a second block as not filed', async (word) => {
    expect(await placed(withIndicator('C_47.00', `find:filed="${word}"`))).toEqual(FILED);
  });

  it('reports facts of a template that is not declared', async () => {
    const { content } = await read(xmlOf({ ...filledFiling([exposures]), indicators: {} }), taxonomy);
    expect(content.findings).toMatchObject([{ code: 'TEMPLATE_NOT_DECLARED', subject: 'C_28.00' }]);
  });

  it('does not move a fact into an unfiled template because its own table is missing', async () => {
    const { facts, codes } = await read(xml, { ...taxonomy, [`${RELEASE}/tab/c_01.00/c_01.00.json`]: undefined });
    expect([facts.map(({ cell }) => cell), codes]).toEqual([[null, null], ['TAXONOMY_LACKS_TABLE']]);
  });

  it('says that cells may be missing where a declared table is, though every fact has one', async () => {
    const lacking = { ...taxonomy, [`${RELEASE}/tab/c_47.00/c_47.00.json`]: undefined };
    expect((await read(withIndicator('C_47.00', ''), lacking)).codes).toEqual(['TAXONOMY_LACKS_TABLE']);
    expect((await read(xml, lacking)).codes).toEqual([]);
  });
});

describe('the series of a filing', () => {
  const twoDates = xml.replace(/(id="c2".*)2026-03-31/, '$12025-12-31');

  it('is not chosen from two dates', async () => {
    expect((await read(twoDates)).series).toThrow(/more than one reference date \(2025-12-31, 2026-03-31\)/);
  });

  it('is not lent to a fact whose context has no date', async () => {
    const forever = xml.replace(/(id="c2".*)<instant>.*<\/instant>/, '$1<forever/>');
    expect((await read(forever)).series).toThrow(/more than one reference date \(2026-03-31, none\)/);
  });

  it('is settled by the request, with a key and a finding for the other date', async () => {
    const { facts, series, content } = await read(twoDates, taxonomy, { referenceDate: DATE });
    expect(facts.map(({ keys }) => keys)).toEqual([{}, { period: '2025-12-31' }]);
    expect(seriesFindings('f', content, series())).toMatchObject([{ code: 'FILING_MIXES_SERIES' }]);
  });

  it('cannot be overridden by the request', async () => {
    expect((await read(xml, taxonomy, { entity: 'OTHER' })).series).toThrow(/gives the entity OTHER, but/);
  });

  it('must have a real date', async () => {
    expect((await read(xml.replaceAll(DATE, '2026-02-30'))).series).toThrow(/"2026-02-30" as its reference date/);
  });

  it('comes from the content where the name differs', () => {
    const name = (date: string) => `${ENTITY}_FR_COREP040100_COREPOF_${date}_20260108130834761.zip`;
    expect(nameFindings(name('2026-12-31'), SERIES)).toMatchObject([{ code: 'FILING_NAME_DIFFERS' }]);
    expect(nameFindings(name(DATE), SERIES)).toEqual([]);
  });
});

describe('an unreadable instance', () => {
  it.each<[string, string | Buffer, RegExp]>([
    ['is empty', '', /^filing.dat: the file is empty/],
    ['is cut short', xml.slice(0, -20), /^filing.dat, line 10, column \d+: the XML is broken/],
    ['is a PDF', '%PDF-1.7\n<<', /neither a ZIP nor XML/],
    ['is other XML', '<html/>', /its root is <html>/],
    ['holds two instances', `<a>${xml.slice(38).repeat(2)}</a>`, /a second XBRL instance/],
    ['is not UTF-8', Buffer.from(xml.replace('>2001', '>é'), 'latin1'), /line 10: it holds bytes that are not UTF-8/],
    [
      'is not the ASCII it declares',
      xml.replace('UTF-8', 'US-ASCII').replace('>2001', '>é'),
      /line 10: .* not US-ASCII/,
    ],
    ['has an unknown encoding', xml.replace('UTF-8', 'Klingon'), /line 1: its encoding, Klingon, is unknown/],
    ['lacks a context', xml.replace('contextRef="c2"', 'contextRef="c9"'), /line 10: .* the context "c9"/],
    ['lacks a unit', xml.replace('unitRef="EUR"', 'unitRef="USD"'), /line 9: .* the unit "USD"/],
    ['defines a context twice', xml.replace('id="c2"', 'id="c1"'), /line 8: two contexts have the id "c1"/],
    ['uses an undeclared prefix', xml.replace('>eba_qTP:qx1', '>x:qx1'), /line 7: the prefix of x:qx1/],
    ['splits a value with an element', xml.replace('1001', '10<b/>01'), /line 9: <eba_met:qMET> holds an element/],
    ['has a value without a context', xml.replace('contextRef="c1"', 'contextref="c1"'), /line 9: .* no contextRef/],
    ['contradicts its own indicator', withIndicator('C_01.00', 'find:filed="0"'), /both filed and not filed/],
  ])('is refused with the place if it %s', async (_, bytes, message) => {
    await expect(read(bytes)).rejects.toMatchObject({
      code: 'FILING_UNREADABLE',
      message: expect.stringMatching(message),
    });
  });
});
