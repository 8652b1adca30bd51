import { describe, expect, it } from 'vitest';
import { folderStore } from '../../../src/adapters/folder-store.js';
import { traceCell } from '../../../src/questions/trace/trace.js';
import { parseQuery } from '../../../src/questions/trace/where.js';
import { scratch } from '../../support/scratch.js';
import { syntheticTable } from '../../support/synthetic-filing.js';
import { CLOSED, COUNT, EXPOSURE, entry, filed, OPEN, OTHER, ROWS, TOTAL, watched } from './filings.js';

const archive = scratch();
const { bundle } = await filed({
  archive,
  tables: [CLOSED, OPEN, syntheticTable('C_02.00.a', { first: 50 })],
  rows: [...ROWS, [COUNT, '20'], [OTHER, '5'], ['C 02.00.a r0010 c0010', '3'], [EXPOSURE, '9', 'A=B & Co']],
});
const ask = (text: string, of = bundle) => traceCell(of, parseQuery(text));
const valueAt = async (text: string, of = bundle) => (await ask(text, of)).answer.xbrl_fact.value;
const refusal = (text: string, of = bundle) => ask(text, of).then(expect.unreachable, (error) => error);

describe('trace', () => {
  it.each([TOTAL, 'c01.00 r10 c10', '{C_01.00, r0010, c0010}', 'C 01.00 row 10', 'dp1', 'DP1', ' total  LOANS '])(
    'finds the cell written as "%s"',
    async (text) => expect(await valueAt(text)).toBe('1000'),
  );

  it('finds a cell by its template, without the letter of its table', async () => {
    expect(await valueAt('C 02.00 r0010 c0010')).toBe('3');
  });

  it('lists the cells of a concept and chooses none', async () => {
    const { code, candidates } = await refusal('eba_met:qMET');
    expect([code, candidates.length, candidates[0]]).toEqual(['QUERY_AMBIGUOUS', 5, `${TOTAL} (Total loans)`]);
  });

  it('lists the rows of an open table, each as a question that finds it', async () => {
    const { candidates } = await refusal(EXPOSURE);
    expect(await Promise.all(candidates.map((text: string) => valueAt(text)))).toEqual(['9', '500', '700']);
  });

  it('answers for duplicates that agree, and lists those that do not by their lines', async () => {
    expect((await ask(COUNT)).answer.xbrl_fact.duplicates).toHaveLength(1);
    expect((await refusal(OTHER)).candidates).toEqual([
      `${OTHER} --where line=4 (987654321 EUR)`,
      `${OTHER} --where line=6 (5 EUR)`,
    ]);
    expect(await valueAt(`${OTHER} --where line=6`)).toBe('5');
  });

  it.each([
    ['C 01.00 r0011 c0010', `${TOTAL} (Total loans)`],
    ['total laons', `${TOTAL} (Total loans)`],
    [`${EXPOSURE} --where qINC=CP3`, `${EXPOSURE} --where qINC=CP1`],
  ])('says that "%s" was not filed, and suggests what was', async (text, near) => {
    expect(await refusal(text)).toMatchObject({ code: 'CELL_NOT_FILED', candidates: expect.arrayContaining([near]) });
  });

  it.each([
    ['C 28.00 r0010 c0010', 'numbers a row or sheet that is open or absent'],
    [`${TOTAL} s0010`, 'numbers a row or sheet that is open or absent'],
    [`${EXPOSURE} --where counterparty=CP1`, 'check the name of the key'],
  ])('does not say that "%s" was not filed, when it is only asked for wrongly', async (text, verdict) => {
    const { code, message, candidates } = await refusal(text);
    expect([code, candidates.length > 0]).toEqual(['CELL_NOT_FILED', true]);
    expect(message).toContain(verdict);
    expect(message).not.toContain('was not filed');
  });

  it('reads the index, one part and one pack', async () => {
    const seen = watched(bundle);
    await ask(TOTAL, seen);
    expect(seen.reads).toEqual(['data/facts/index.json', 'data/facts/part-0001.json', 'data/traces/pack-0001.json']);
  });

  it('knows of later versions only from the archive that holds the bundle', async () => {
    const standing = async (folder: string) => (await traceCell(bundle, parseQuery(TOTAL), folderStore(folder))).bundle;
    expect(await standing(archive)).toMatchObject({ version: 1, current: true, later_versions: [] });
    expect(await standing(scratch())).toMatchObject({ current: null, later_versions: null });
  });
});

describe('trace without a taxonomy', async () => {
  const bare = '<eba_met:qMET contextRef="c0" unitRef="EUR" decimals="0">2</eba_met:qMET>\n</xbrl>';
  const plain = await filed({
    taxonomy: false,
    runs: [],
    rows: [[TOTAL, '1']],
    format: 'xml',
    edit: (xml) => xml.replace('</xbrl>', bare),
  });

  it('offers a way to ask for a fact without dimensions, beside facts that have some', async () => {
    const { candidates } = await refusal('qMET', plain.bundle);
    expect(await Promise.all(candidates.map((text: string) => valueAt(text, plain.bundle)))).toEqual(['1', '2']);
  });

  it("does not take the mapping's word that a cell was not filed", async () => {
    const mappings = [entry(OTHER, 'total', { datapoint: 'dp1' })];
    const declared = await filed({ taxonomy: false, runs: [], rows: [[TOTAL, '1']], mappings });
    expect(await valueAt(OTHER, declared.bundle)).toBe('1');
    expect((await refusal(TOTAL, declared.bundle)).message).toContain('No fact is known to be in');
  });

  it('does not claim that a cell was not filed', async () => {
    expect((await refusal(TOTAL, plain.bundle)).message).toContain('No fact is known to be in');
  });
});
