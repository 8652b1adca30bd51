import { describe, expect, it } from 'vitest';
import { folderStore } from '../../../../src/adapters/folder-store.js';
import { sha256 } from '../../../../src/base/hash.js';
import { parseQuery } from '../../../../src/questions/trace/where.js';
import { changeLetter } from '../../../../src/views/letter/change/change-letter.js';
import { FILE, INGEST } from '../../../support/pipeline-events.js';
import { scratch } from '../../../support/scratch.js';
import { DATE, ENTITY, syntheticTable } from '../../../support/synthetic-filing.js';
import {
  CLOSED,
  COUNT,
  EXPOSURE,
  entry,
  filed,
  martRun,
  OTHER,
  ROWS,
  type Row,
  TOTAL,
} from '../../questions/filings.js';
import { partsOf } from './letter-parts.js';

const archive = scratch();
const store = folderStore(archive);
const withTotal = (total: string, ...more: Row[]): Row[] => [[TOTAL, total], ...ROWS.slice(1), ...more];

/** A filing that is recomputed from one loan, and that is not archived unless `more` says so. */
function fromLoan(day: string, total: string, { amount = total, request = {}, files = {}, ...more } = {}) {
  return filed({
    format: 'xml',
    rows: withTotal(total),
    again: day !== '11',
    files: { 'loans.csv': `id,amount,kind\nSECRET-ROW,${amount},loan\nB,40000,bond\n`, ...files },
    request: {
      submission_id: day,
      submitted_at: `2026-05-${day}T09:00:00Z`,
      source_data: [{ table: 'raw.loans', file: 'loans.csv', key: ['id'] }],
      ...request,
    },
    ...more,
  });
}

const first = await fromLoan('11', '100000', { archive });
const second = await fromLoan('12', '90000', { archive, request: { reason: 'A loan was booked twice' } });
const third = await fromLoan('13', '80000', { archive, request: { reason: 'It now agrees with 987,654,321' } });
const supplement = await fromLoan('13', '80000', {
  archive,
  request: { submission_id: 'receipt', supplements: '13', reason: 'Adds the receipt' },
});

async function letter(before, after, cells = [TOTAL], from = undefined) {
  const queries = cells.map((cell) => parseQuery(cell));
  return partsOf(await changeLetter([before.bundle, after.bundle], queries, from));
}

describe('the letter on a resubmission', async () => {
  const { body, cover, sent, marked } = await letter(first, second, [TOTAL], store);

  it('gives both figures, and names the data only since all else is shown to be the same', () => {
    expect(body).toContain('on 11 May 2026 and resubmitted it on 12 May 2026.');
    expect(body).toContain('fell by EUR 10,000 (10.0%), from EUR 100,000 to EUR 90,000.');
    expect(body).toContain('The recorded calculation is the same in both.');
    expect(body).toContain('The files differ for “loans” (2 rows each time).');
    expect(body).toContain('The change therefore comes from the data');
  });

  it('sets the stated reason apart, and says that the resubmission was replaced in turn', () => {
    expect(body).toMatch(
      /## Our reason for resubmitting\n.*not a result of the comparison.*> A loan was booked twice/s,
    );
    expect(body).toContain('We replaced the resubmission with a further submission on 13 May 2026');
    expect(cover).toContain('Version 4 has replaced the resubmission.');
  });

  it('holds no source row, no other cell and no whole statement', () => {
    expect(sent).not.toMatch(/SECRET-ROW|987,?654|C 28|count\(|select /);
  });

  it('cites files of both bundles by their true hashes', async () => {
    for (const { bundle } of [first, second]) {
      const own = marked.split(bundle.id)[1].split('The record of')[0].replaceAll('\\', '');
      const cited = [...own.matchAll(/\| (data\/\S+)<br>`(\w{64})`/g)];
      expect(cited.length).toBeGreaterThan(3);
      for (const [, member, hash] of cited) expect(sha256(await bundle.read(member))).toBe(hash);
    }
  });

  it('is the same whichever bundle is named first', async () => {
    expect((await letter(second, first, [TOTAL], store)).marked).toBe(marked);
  });

  it("quotes each resubmission's reason, but not a supplement's or one that gives away another cell", async () => {
    const parts = await letter(first, supplement, [TOTAL], store);
    expect(parts.body).toMatch(/A loan was booked twice.*\[Give the reason for the resubmission of 13 May 2026/s);
    expect(parts.sent).not.toMatch(/987,654,321|Adds the receipt/);
    expect(parts.cover).toContain('quotes another cell, and is left out: “It now agrees with 987,654,321”');
    const alone = await letter(first, supplement);
    expect(alone.body).toContain('[Give the reason for the resubmission.]');
    expect(alone.cover).toContain('No archive shows whether the resubmission has been replaced.');
  });

  it('says so of a figure that did not change, and gives no reason for it', async () => {
    const same = await letter(first, second, [OTHER, OTHER]);
    expect(same.body).toContain('did not change: we reported EUR 987,654,321 both times.');
    expect(same.body).not.toMatch(/Calculation|reason|## 1/);
  });

  it('refuses two bundles of one filing or of two entities, and a cell that neither filed', async () => {
    await expect(letter(third, supplement)).rejects.toThrow('Both bundles hold the same filing');
    const solo = await filed({ format: 'xml', edit: (xml) => xml.replaceAll(ENTITY, ENTITY.replace('CON', 'IND')) });
    await expect(letter(first, solo)).rejects.toThrow('are two entities');
    await expect(letter(first, second, ['C 01.00 r0990 c0010'])).rejects.toMatchObject({ code: 'CELL_NOT_FILED' });
  });
});

describe('what the letter says of the cause', () => {
  const runs = [INGEST, martRun("kind in ('loan', 'bond')"), FILE];

  it('is the calculation where the data is the same, and the annex shows the condition alone', async () => {
    const { body, annex } = await letter(first, await fromLoan('14', '140000', { amount: '100000', runs }));
    expect(body).toContain('The files are identical for “loans”.');
    expect(body).toContain('The change therefore comes from the calculation');
    expect(annex).toMatch(/`where: kind = 'loan'` \| `where: kind in \('loan', 'bond'\)`/i);
    expect(annex).not.toMatch(/count\(|sum\(/i);
  });

  it('is nothing where both changed', async () => {
    const { body } = await letter(first, await fromLoan('14', '150000', { amount: '110000', runs }));
    expect(body).toContain('does not measure how much of the change is due to the calculation');
    expect(body).not.toContain('therefore');
  });

  it('is that nothing accounts for it where all is the same, and that recomputing gives another figure', async () => {
    const { body } = await letter(first, await fromLoan('14', '170000', { amount: '100000' }));
    expect(body).toContain('For the resubmission, running the recorded calculation again did not give');
    expect(body).toContain('Our records show nothing that accounts for the change. [Give its cause.]');
    expect(body).not.toContain('therefore');
  });

  it('is not the data where only the rounding differs', async () => {
    const files = { 'loans.csv': 'id,amount,kind\nSECRET-ROW,100000,loan\nB,1,bond\n' };
    const { body } = await letter(first, await fromLoan('14', '100400.5', { files }));
    expect(body).toContain('rose by EUR 400.50 (0.4%)');
    expect(body).toContain('obtained both reported figures, to their accuracy.');
    expect(body).not.toContain('therefore');
  });

  it('is left open where only the version of a loader differs', async () => {
    const loader = (version: string) => ({ ...INGEST, jobFacets: { sourceCodeLocation: { type: 'git', version } } });
    const loaded = (day: string, total: string) => fromLoan(day, total, { runs: [loader(day), martRun(), FILE] });
    const { body } = await letter(await loaded('11', '100000'), await loaded('14', '90000'));
    expect(body).toContain('queries are the same in both. Our records do not show whether the other steps');
    expect(body).not.toContain('therefore');
  });

  it('gives a manual adjustment with its recorded reason', async () => {
    const files = { 'register.csv': `cell,amount,reason,maker,checker\n${TOTAL},20000,Late booking,finance,audit\n` };
    const adjusted = await fromLoan('14', '125000', {
      amount: '105000',
      files,
      request: { adjustments: 'register.csv' },
    });
    const { body } = await letter(first, adjusted);
    expect(body).toContain('None is recorded for the earlier submission.');
    expect(body).toContain('For the resubmission we recorded EUR 20,000 (“Late booking”).');
    expect(body).not.toContain('therefore');
  });

  it('never takes missing evidence for sameness', async () => {
    const bare = await filed({
      rows: withTotal('5'),
      runs: [],
      request: { adjustments: undefined, submitted_at: undefined },
    });
    const { body } = await letter(first, bare);
    expect(body).toContain('resubmitted it on [date]');
    expect(body).toContain('Our records do not show whether the calculation changed.');
    expect(body).toContain('Our records do not trace the figure to all its sources.');
    expect(body).toContain('[State the adjustments in the resubmission.]');
    expect(body).not.toMatch(/the same in both|identical|therefore/);
  });
});

describe('the letter on a cell of a long mart', () => {
  const weighted = (factor: string) => ({
    name: 'weighted',
    at: 20,
    reads: ['db.raw.loans'],
    writes: 'db.int.weighted',
    sql: `select kind, amount * ${factor} as amount from db.raw.loans`,
  });
  const risks = { name: 'risks', at: 10, reads: ['landing/risks.csv'], writes: 'db.raw.risks' };
  const mart = {
    ...martRun(),
    reads: ['db.int.weighted', 'db.raw.risks'],
    sql: `select kind as row_code, amount as value from db.int.weighted
      union all select '0010', sum(charge) from db.raw.risks`,
  };
  const version = (total: string, factor: string, where: object) =>
    filed({
      rows: withTotal(total),
      again: factor !== '0.5',
      mappings: [TOTAL, COUNT].map((cell) => entry(cell, 'value', where)),
      runs: [INGEST, { ...risks, columns: { charge: ['landing/risks.csv charge'] } }, weighted(factor), mart, FILE],
    });
  const about = async (where: object) =>
    letter(await version('5000', '0.5', where), await version('9000', '0.4', where));

  it("does not put another branch's change or source on the figure's path, or show its SQL", async () => {
    const { body, sent } = await about({ where: { row_code: '{row}' } });
    expect(body).toContain('We made a change in “weighted”, which may serve only other figures.');
    expect(body).toContain('The figure draws on “risks.csv”, and may draw on “loans.csv”.');
    expect(body).toContain('how much of the change, if any, is due to the calculation');
    expect(sent).not.toMatch(/on the way from the source data|amount \*|withheld|Absent/);
  });

  it('takes the only column that can give a value which moved for its source', async () => {
    const sql =
      'select kind as row_code, amount as value from db.int.weighted union all select upper(kind), amount from db.int.weighted';
    const only = (total: string, factor: string) =>
      filed({
        rows: withTotal(total),
        mappings: [entry(TOTAL, 'value', { where: { row_code: '{row}' } })],
        runs: [INGEST, weighted(factor), { ...mart, reads: ['db.int.weighted'], sql }, FILE],
        again: factor !== '0.5',
        files: { 'totals.csv': `row_code,value\n0010,${total}\n` },
        request: { mart_values: [{ table: 'mart.totals', file: 'totals.csv' }] },
      });
    const [before, after] = [await only('5000', '0.5'), await only('4000', '0.4')];
    expect((await after.trace(TOTAL)).answer.sources.every(({ possible }) => possible)).toBe(true);
    const { body } = await letter(before, after);
    expect(body).toContain('We changed the calculation in “weighted”, on the way');
    expect(body).toContain('The figure draws on “loans.csv”.');
  });

  it('claims no source where the mapping picks no row', async () => {
    const { body } = await about({});
    expect(body).toMatch(/The figure may draw on “loans.csv” and “risks.csv”/);
    expect(body).not.toMatch(/on the way from the source data|draws on/);
  });
});

describe('the letter on a movement between quarters', async () => {
  const june = await fromLoan('20', '120000', {
    rows: [[TOTAL, '120000'], ROWS[2], [EXPOSURE, '600', 'CP1'], [EXPOSURE, '900', 'CP3']],
    tables: [CLOSED, syntheticTable('C_28.00', { rows: 'open', first: 900 })],
    edit: (xml: string) => xml.replaceAll(DATE, '2026-06-30'),
  });
  const cells = [TOTAL, COUNT, `${EXPOSURE} --where qINC=CP1`, `${EXPOSURE} --where qINC=CP3`];
  const { body, sent } = await letter(second, june, cells, store);

  it('names both dates, and leaves the business reason to a person', () => {
    expect(body).toContain('as at 31 March 2026, as resubmitted on 12 May 2026, and as at 30 June 2026, as submitted');
    expect(body).toContain('rose by EUR 30,000 (33.3%)');
    expect(body).toContain('[Give the business reason for the movements.]');
    expect(sent).not.toContain('booked twice');
  });

  it('tells a figure that was dropped, redefined or added, and no other row of its table', () => {
    expect(body).toContain('We reported EUR 20 in the earlier report, and no such figure in the later report.');
    expect(body).toContain('EUR 500 in the earlier report and EUR 600 in the later report. The two are not comparable');
    expect(body).toContain('We reported EUR 900 in the later report, and no such figure in the earlier report.');
    expect(sent).not.toMatch(/CP2|EUR 700|by EUR 100\b/);
  });
});
