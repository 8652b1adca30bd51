import { generateKeyPairSync } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { localName } from '../../src/base/names.js';
import { openBundle } from '../../src/bundle/open-bundle.js';
import type { FiledFact } from '../../src/format/generated/types.js';
import { MEMBERS } from '../../src/format/members.js';
import { StoredAnswers } from '../../src/format/stored-answers.js';
import { locateBundle } from '../../src/wiring/archives.js';
import { cli } from '../support/cli.js';
import { corpus, corpusTable } from '../support/corpus.js';
import { scratch } from '../support/scratch.js';

const EXPECTED = corpusTable('filings', 'EXPECTED.tsv');
const key = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ type: 'pkcs8', format: 'pem' });
const named = (ending: string) => EXPECTED.map(({ file }) => file).filter((file) => file.endsWith(ending))[0];

async function packaged(filing: string, values: object = {}) {
  const cwd = scratch({ 'r.json': JSON.stringify({ submission_id: 'a', filing, ...values }), 'key.pem': key });
  const result = await cli(['package', 'r.json', '--archive', 'archive', '--signing-key', 'key.pem', '--json'], {
    cwd,
  });
  const stored = readdirSync(cwd, { recursive: true, withFileTypes: true }).filter(
    (entry) => entry.isFile() && entry.parentPath.startsWith(join(cwd, 'archive')),
  );
  return { result, stored };
}

async function filed(file: string, values: object = {}) {
  const { result } = await packaged(corpus('filings', file), values);
  expect(result.exit, result.stderr).toBe(0);
  const { stdout } = await cli(['facts', result.json.location, '--json']);
  const facts: FiledFact[] = stdout.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));
  return { receipt: result.json, facts };
}

const withTaxonomy = (file: string) => filed(file, { taxonomy: corpus('taxonomy') });

/** Whether a fact is the one that `spot_fact` names: by metric and context, or by file, record and column. */
function spotTest({ file, format, spot_fact: spot }: Record<string, string>): (fact: FiledFact) => boolean {
  const [first, second, third] = spot.split(' ');
  if (format === 'csv')
    return ({ location, datapoint, cells }) =>
      location.file.endsWith(`/${first}`) &&
      second === `record=${location.line}` &&
      (datapoint ?? cells[0].split(' ').at(-1)) === third;
  const text = readFileSync(corpus('filings', file), 'utf8');
  const at = text.search(new RegExp(`:${localName(first)}\\s[^>]*contextRef="${second.split('=')[1]}"`));
  const line = text.slice(0, at).split('\n').length;
  return ({ location, concept }) => location.line === line && localName(concept ?? '') === localName(first);
}

describe('the EBA samples', () => {
  it.each(EXPECTED.filter(({ entity }) => entity))('$file gives its series, facts and spot value', async (row) => {
    // Only the taxonomy tells the keys of a DORA table from its facts.
    const { receipt, facts } = await (row.module.endsWith('dora.json') ? withTaxonomy(row.file) : filed(row.file));
    const { entity, reference_date } = row;
    const module = /(\w+)\.\w+$/.exec(row.module)?.[1];
    expect(receipt).toMatchObject({ entity, reference_date, module, facts: Number(row.facts) });
    expect([facts.length, receipt.coverage.facts_unmapped]).toEqual([receipt.facts, receipt.facts]);
    const summary = await new StoredAnswers(await openBundle(await locateBundle(receipt.location, undefined))).document(
      MEMBERS.summary,
      'summary',
    );
    expect(summary.filing).toMatchObject({ entry_point: row.module, format: `xbrl-${row.format}` });
    expect(Object.values(summary.filing.filing_indicators).filter(Boolean)).toHaveLength(
      Number(row.positive_filing_indicators),
    );
    if (row.spot_fact) expect(facts.filter(spotTest(row)).map(({ value }) => value)).toEqual([row.spot_value]);
  });

  it('refuse the 2014 file, which names no entity or date, until the request does', async () => {
    const { result, stored } = await packaged(corpus('filings', named('2014_empty.xbrl')));
    expect([result.exit, stored]).toEqual([2, []]);
    expect(result.stdout + result.stderr).toContain('names no entity and no reference date');
    const stated = { entity: 'DUMMYLEI123456789012', reference_date: '2014-12-31' };
    expect((await filed(named('2014_empty.xbrl'), stated)).receipt).toMatchObject({
      ...stated,
      module: 'corep_con',
      facts: 0,
    });
  });

  it('report the GSII file whose name gives another date than its content', async () => {
    const { receipt, facts } = await withTaxonomy(named('20260108135514790.zip'));
    expect(receipt.findings).toMatchObject([{ code: 'FILING_NAME_DIFFERS' }]);
    expect(facts.map(({ cells }) => cells.length)).toEqual(Array(17).fill(1));
  });

  it('give the same cells and values for F 18.00.a from XML and from CSV', async () => {
    const [xml, csv] = [await withTaxonomy('F_18-00-a.xbrl'), await withTaxonomy('F_18-00-a.zip')];
    const meanings = (facts: FiledFact[]) => facts.map(({ location: _location, ...meaning }) => meaning);
    expect(xml.facts.map(({ cells }) => cells.length)).toEqual(Array(1014).fill(1));
    expect(meanings(xml.facts)).toEqual(meanings(csv.facts));
  });

  it('put every fact of the DORA XML in one cell, and those of its CSV in the same cells', async () => {
    const [xml, csv] = [await withTaxonomy(named('113351223.xbrl')), await withTaxonomy(named('174803429.zip'))];
    expect(xml.facts.map(({ cells }) => cells.length)).toEqual(Array(85).fill(1));
    expect(new Set(csv.facts.flatMap(({ cells }) => cells))).toEqual(new Set(xml.facts.flatMap(({ cells }) => cells)));
    expect([xml.receipt.findings, csv.receipt.coverage.facts_without_cell]).toEqual([[], 0]);
  });

  it("list the DORA CSV's keys too, with a gap, where there is no taxonomy", async () => {
    const { receipt } = await filed(named('174803429.zip'));
    expect(receipt.facts).toBe(221);
    expect(receipt.gaps).toContainEqual(expect.objectContaining({ code: 'KEY_COLUMNS_UNKNOWN' }));
  });

  it('give an open row of an older release its keys, and not the row 999', async () => {
    const [fact] = (await withTaxonomy(named('R999_C0031.xbrl'))).facts;
    expect([fact.cells, Object.keys(fact.keys).length > 0]).toEqual([['F 40.01 c0031'], true]);
  });

  it.each([
    ['F_18-00-a.xbrl', /cut, line \d+, column \d+: the XML is broken/],
    ['F_18-00-a.zip', /cut: it cannot be opened/],
  ])('are refused with the place, and nothing is stored, when %s is cut short', async (file, message) => {
    const cut = readFileSync(corpus('filings', file)).subarray(0, -500);
    const { result, stored } = await packaged(join(scratch({ cut }), 'cut'));
    expect([result.exit, stored]).toEqual([2, []]);
    expect(result.stdout + result.stderr).toMatch(message);
  });
});
