import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { CET1, caseWith, codes, packaged } from '../../../support/requests.js';
import { scratch } from '../../../support/scratch.js';
import { workbookOf } from '../../../support/workbooks.js';

const OWN_FUNDS = 'C 01.00 r0010 c0010';
const AT1 = 'C 01.00 r0530 c0010';
const TABLE = 'mart.corep_c0100';
const LONG = `mappings:
  - { cell: "*", source_table: ${TABLE}, source_column: value, where: { template: "{template}", row_code: "{row}" } }`;
const EXPORT = { mart_values: [{ table: TABLE, file: 'export.csv' }] };

async function sealed(changes: object, files: Record<string, string | Buffer>, settings = {}) {
  const result = await packaged(caseWith('own-funds', changes, files), settings);
  const answer = async (cell = CET1) => (await result.trace(cell)).answer;
  return { ...result, answer, mart: async (cell = CET1) => (await answer(cell)).mart_source };
}

describe("a mart's export", () => {
  it('is read wide, and sealed without other periods and unread columns', async () => {
    const result = await sealed(EXPORT, {
      'export.csv': `Reference date;customer_name;own_funds;CET1_CAPITAL
        31.12.2025;MARKER_NAME;77777777;88888888
        31.03.2026;MARKER_NAME;5.500.000.000,00;4.250.001.234,56`,
    });
    expect(await result.mart()).toMatchObject({ value: '4250001234.56', reconciliation: 'within_precision', line: 3 });
    expect(await result.mart(OWN_FUNDS)).toMatchObject({ reconciliation: 'exact' });
    expect(codes(result.gaps)).toContain(`MART_COLUMN_MISSING corep.${TABLE}.at1_capital`);
    expect(codes(result.findings)).toContain('ROWS_SET_ASIDE export.csv');
    expect(await result.allText()).not.toMatch(/MARKER_NAME|77777777|88888888/);
  });

  it('is read long, from a workbook that has dropped the zeros of its codes', async () => {
    const rows = [
      ['template', 'row_code', 'value'],
      ['C_01.00', 10, 5500000000],
      ['C_01.00', 20, 4100000000],
      ['C_02.00', 20, 4250000000],
      ['C_01.00', 530, 1],
      ['C_01.00', 530, 2],
    ];
    const result = await sealed(
      { mart_values: [{ table: TABLE, file: 'export.xlsx' }] },
      { 'mapping.yaml': LONG, 'export.xlsx': workbookOf({ Notes: [['MARKER_NOTE']], Data: rows }) },
    );
    expect(await result.mart(OWN_FUNDS)).toMatchObject({ reconciliation: 'exact', where: { row_code: '0010' } });
    expect(await result.mart()).toMatchObject({ reconciliation: 'mismatch', value: '4100000000', line: 3 });
    expect(await result.mart(AT1)).toMatchObject({ reason: 'ambiguous_mart_value' });
    expect(codes(result.findings)).toContain('WORKBOOK_NOT_AS_SHOWN export.xlsx');
    expect(result.bundle.members).toContain('data/sources/mart-values/export.csv');
    expect(await result.allText()).not.toContain('MARKER_NOTE');
  });

  it('costs only its own cell where it holds text for a number', async () => {
    const result = await sealed(EXPORT, {
      'export.csv': 'own_funds,cet1_capital,at1_capital\n5500000000,#REF!,3M Company',
    });
    expect(await result.mart(OWN_FUNDS)).toMatchObject({ reconciliation: 'exact' });
    expect(await result.mart()).toMatchObject({ reconciliation: 'not_comparable', value: null });
    expect(codes(result.gaps)).toContain(`MART_VALUE_AMBIGUOUS corep.${TABLE}.cet1_capital`);
  });

  it('is replaced by a supplement that exports its table again', async () => {
    const archive = scratch();
    const header = 'own_funds,cet1_capital,at1_capital\n';
    await sealed(EXPORT, { 'export.csv': `${header}1,2,3` }, { archive });
    const later = { submission_id: 'later', supplements: '2026q1-own-funds-1' };
    const result = await sealed({ ...EXPORT, ...later }, { 'export.csv': `${header}1,4250000000,3` }, { archive });
    expect(await result.mart()).toMatchObject({ reconciliation: 'exact' });
  });
});

it('does not call a bundle complete whose cells share a column with nothing to tell them apart', async () => {
  const mapping = `mappings: [{ cell: "C 01.00 *", source_table: ${TABLE}, source_column: cet1_capital }]`;
  const result = await sealed({}, { 'mapping.yaml': mapping });
  expect(codes(result.gaps)).toContain('MAPPING_CELLS_NOT_TOLD_APART C 01.00 *');
  expect(codes((await result.trace()).gaps)).toContain('MAPPING_CELLS_NOT_TOLD_APART C 01.00 *');
});

describe('scope columns', () => {
  it("are named in the cell's answer where their value is not understood", async () => {
    const values = `table,column,value,scenario\n${TABLE},cet1_capital,4250000000,stress\n${TABLE},own_funds,5500000000,`;
    const result = await sealed({}, { 'mart_values.csv': values });
    expect(codes((await result.trace()).findings)).toContain('COLUMN_NOT_APPLIED mart_values.csv');
  });

  it('are applied in the run log, and named in the mapping and the glossary', async () => {
    const result = await sealed(
      { run_log: 'log.csv', mapping: 'm.csv', glossary: 'g.csv' },
      {
        'log.csv': 'run,table,rows,status,time\na,MARKER_TABLE,1,failed,\nb,raw.capital,1,success,04/05/2026',
        'm.csv': `cell,source_table,source_column,valid_to\n${CET1},${TABLE},cet1_capital,2025-12-31`,
        'g.csv': 'name,description,entity\ncet1,Capital,Solo',
      },
    );
    expect(codes(result.findings.filter(({ subject }) => subject.endsWith('.csv'))).sort()).toEqual([
      'COLUMN_NOT_APPLIED g.csv',
      'COLUMN_NOT_APPLIED m.csv',
      'ROWS_SET_ASIDE log.csv',
      'VALUE_NOT_READ log.csv',
    ]);
    expect(await result.allText()).not.toContain('MARKER_TABLE');
  });
});

describe('the adjustments', () => {
  const register = `cell,amount,reason,maker,checker,flows_into,customer_name,quarter
${CET1},-1234.56,Dywidenda zażółcona,reporting,control,r0010,MARKER_NAME,2026 Q1
${CET1},77777777,MARKER_REASON,reporting,control,,,2025 Q4`;
  const files = { 'a.csv': iconv.encode(register, 'windows-1250') };

  it('flow into the totals that they list, and are sealed without what is not read', async () => {
    const result = await sealed({ adjustments: 'a.csv', encoding: 'windows-1250' }, files);
    expect(await result.mart()).toMatchObject({ reconciliation: 'exact' });
    expect(await result.mart(OWN_FUNDS)).toMatchObject({ expected: '5499998765.44' });
    expect((await result.answer(OWN_FUNDS)).adjustments.entries).toMatchObject([
      { cell: CET1, match: 'flows_in', reason: 'Dywidenda zażółcona', line: 2 },
    ]);
    expect((await result.answer(AT1)).adjustments.entries).toEqual([]);
    expect(codes(result.findings)).not.toContain('ENCODING_ASSUMED a.csv');
    expect(await result.allText()).not.toMatch(/MARKER_|77777777/);
  });

  it('give a finding where their encoding was assumed', async () => {
    expect(codes((await sealed({ adjustments: 'a.csv' }, files)).findings)).toContain('ENCODING_ASSUMED a.csv');
  });

  it.each(['polish', 'base64'])('are not read in the encoding %s', async (encoding) => {
    await expect(sealed({ encoding }, {})).rejects.toThrow(`encoding "${encoding}" is not known`);
  });
});

it('lists attachments under their own names, and stores them under readable ones', async () => {
  const names = ['Методика.pdf', 'Μεθοδολογία.pdf', 'Prüfung.pdf'];
  const result = await sealed({ attachments: names }, Object.fromEntries(names.map((name) => [name, name])));
  const { attachments } = await result.json('data/summary.json');
  expect(attachments.map(({ name, member }) => [name, member.split('/').at(-1)])).toEqual([
    ['Методика.pdf', 'Metodika.pdf'],
    ['Μεθοδολογία.pdf', 'Methodologia.pdf'],
    ['Prüfung.pdf', 'Prufung.pdf'],
  ]);
});

it('makes a gap of a hidden file unless it is named, and leaves the digest as it was', async () => {
  const digestOf = async (result) => (await result.json('data/sources/collection.json')).request_digest;
  const files = { 'notes/a.txt': 'a', 'notes/.b.txt': 'b' };
  const hidden = await sealed({ attachments: 'notes' }, files);
  expect(codes(hidden.gaps)).toContain('EVIDENCE_SKIPPED notes/.b.txt');
  expect(await digestOf(hidden)).toBe(await digestOf(await sealed({ attachments: 'notes' }, { 'notes/a.txt': 'a' })));
  const named = await sealed({ attachments: ['notes', 'notes/.b.txt'] }, files);
  expect(codes(named.gaps).join()).not.toContain('EVIDENCE_SKIPPED');
});

it('says that a gzip file is cut off', async () => {
  const cut = gzipSync(readFileSync('test/fixtures/own-funds/events.jsonl')).subarray(0, 500);
  const { gaps } = await sealed({ lineage: { events: 'e.gz' } }, { 'e.gz': cut });
  expect(gaps).toContainEqual(
    expect.objectContaining({ subject: 'e.gz', message: expect.stringContaining('cut-off') }),
  );
});
