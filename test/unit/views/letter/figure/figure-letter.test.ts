import { describe, expect, it } from 'vitest';
import { parseQuery } from '../../../../../src/questions/trace/where.js';
import { conditionText, operationsIn } from '../../../../../src/views/letter/figure/sql-in-words.js';
import { draftReply } from '../../../../../src/views/letter/reply.js';
import { FILE, INGEST } from '../../../../support/pipeline-events.js';
import { COUNT, entry, filed, martRun, OTHER, TOTAL } from '../../../questions/filings.js';

async function letterOf(sql: string, spec: object = {}, more = [], reads = ['db.raw.loans']) {
  const { bundle } = await filed({ runs: [INGEST, ...more, { ...martRun(), sql, reads }, FILE], ...spec });
  const text = String(await draftReply(bundle, [parseQuery(TOTAL)], 'md')).replaceAll('\u00a0', ' ');
  const [cover, body, annex] = text.split('\n---\n');
  return { text, cover, body, annex };
}

describe('a figure that is made of other cells', () => {
  const sum = (total: string, values: string[]) =>
    letterOf(
      `with parts as (select sum(amount) as a, max(amount) as b, min(amount) as c from db.raw.loans)
       select a, b, ${total} as total from parts`,
      {
        rows: [TOTAL, COUNT, OTHER].map((cell, at) => [cell, values[at]]),
        mappings: [entry(TOTAL, 'total'), entry(COUNT, 'a', { label: 'Loans' }), entry(OTHER, 'b', { label: 'Cover' })],
      },
    );

  it('has a table of them, with their total', async () => {
    const { body } = await sum('a - b', ['10000', '30000', '20000']);
    expect(body).toContain('| 0020 | Loans | 30,000 |\n| 0030 | Less: Cover | 20,000 |');
    expect(body).toMatch(/Total of these amounts.*10,000.*\s+This equals the reported figure/);
  });

  it('says so where they do not add up', async () => {
    const { body, cover } = await sum('a + b', ['90000', '30000', '20000']);
    expect(body).toMatch(/differs from the reported figure by EUR 40,000.*\[Explain the difference/);
    expect(cover).toContain('The components differ from the figure by EUR 40,000.');
  });

  it('says so where the table is incomplete, and gives no total', async () => {
    const { body } = await sum('a + b + c', ['50000', '30000', '20000']);
    expect(body).toMatch(/“c” \| not matched.*This table is incomplete/s);
    expect(body).not.toMatch(/Total of|equals/);
  });

  it('has a numerator and a denominator where it is a ratio', async () => {
    const { body } = await sum('a / b', ['1.5', '30000', '20000']);
    expect(body).toMatch(/Numerator: Loans \| 30,000.*Denominator: Cover \| 20,000.*Ratio of these amounts.*1\.5/s);
  });

  it('names the cell that the SQL uses, where another holds the same amount', async () => {
    const { body } = await letterOf(
      `with parts as (select sum(amount) as a, max(amount) as c from db.raw.loans),
       copied as (select a, a as b, c from parts) select a, b, c / b as total from copied`,
      {
        rows: [TOTAL, COUNT, OTHER].map((cell, at) => [cell, ['0.5', '20000', '20000'][at]]),
        mappings: [entry(TOTAL, 'total'), entry(COUNT, 'a', { label: 'Part' }), entry(OTHER, 'b', { label: 'Whole' })],
      },
    );
    expect(body).toContain('Denominator: Whole');
  });
});

describe('a cell of a long mart', () => {
  const bonds = { name: 'bonds', at: 11, reads: ['landing/bonds.csv'], writes: 'db.raw.bonds' };
  const columns = Object.fromEntries(['nominal', 'code'].map((name) => [name, [`landing/bonds.csv ${name}`]]));

  it('names a source that is not ruled out, without the columns and SQL of its branch', async () => {
    const { text, body } = await letterOf(
      `select '0010' as code, sum(amount * 12.5) as value from db.raw.loans where kind = 'op'
       union all select code, nominal * 0.37 from db.raw.bonds`,
      { mappings: [entry(TOTAL, 'value', { where: { code: '0010' } })] },
      [{ ...bonds, columns }],
      ['db.raw.loans', 'db.raw.bonds'],
    );
    expect(body).toContain('known to apply to this cell multiplies the “amount” by 12.5 and adds up the results.');
    expect(body).toContain('read “bonds.csv”, and the record does not settle whether');
    expect(text).not.toMatch(/nominal|0\.37/);
  });

  it('words its own branch where the other has SQL of its own, and leaves out the runs of that branch', async () => {
    const staged = { name: 'stage_bonds', at: 12, reads: ['db.raw.bonds'], writes: 'db.stg.bonds' };
    const { text, body } = await letterOf(
      `with lines as (
         select '0010' as code, sum(amount * 12.5) as value from db.raw.loans
         union all select code, nominal * 0.37 from db.stg.bonds)
       select code, round(value, 2) as value from lines`,
      { mappings: [entry(TOTAL, 'value', { where: { code: '0010' } })] },
      [
        { ...bonds, columns },
        { ...staged, sql: 'select code, nominal from db.raw.bonds' },
      ],
      ['db.raw.loans', 'db.stg.bonds'],
    );
    expect(body).toContain('multiplies the “amount” by 12.5 and adds up the results.');
    expect(text).not.toMatch(/withheld|stage\\?_bonds|\| bonds/);
  });
});

it('does not state as fact that a table of a doubtful branch selects rows', async () => {
  const codes = { name: 'codes', at: 11, reads: ['landing/codes.csv'], writes: 'db.raw.codes' };
  const columns = Object.fromEntries(['kind', 'code'].map((name) => [name, [`landing/codes.csv ${name}`]]));
  const { body } = await letterOf(
    `select code, amount as value from db.raw.loans join db.raw.codes using (kind)
     union all select kind, amount from db.raw.loans`,
    { mappings: [entry(TOTAL, 'value', { where: { code: '0010' } })] },
    [{ ...codes, columns }],
    ['db.raw.loans', 'db.raw.codes'],
  );
  expect(body).toContain('Rows may be selected or classified by means of the file “codes.csv”.');
});

describe('the method in words', () => {
  it.each([
    'select sum(amount) as total from db.raw.loans union all select amount * 2 from db.raw.loans',
    'select amount * 2 as total from db.raw.loans union all select amount from db.raw.loans',
  ])('is left to the annex for the two branches of %s', async (sql) => {
    expect((await letterOf(sql)).body).toContain('The annex sets out the recorded steps');
  });

  it.each([
    ["sum(case when tier = 'CET1' then a else 0 end)", ['adds up a where the “tier” is “CET1”']],
    ["sum(a) filter (where k in ('x', 'y'))", ['adds up a where the “k” is “x” or “y”']],
    ["case when k = 'g' then -a else a end", ['reverses the sign of a where the “k” is “g”']],
    ['round(a - b, 2)', ['subtracts b from a']],
    ['count(*)', ['counts the rows']],
    ...['sum(distinct a)', 'sum(a) over ()', 'a * b + c', 'avg(a)', "sum(case when k = 'x' then a else 1 end)"].map(
      (sql) => [sql, null],
    ),
  ])('of %s is %j', (sql, operations) => {
    expect(operationsIn(sql, (name) => name)).toEqual(operations);
  });

  it.each([
    [
      "day <= '2026-09-30' and amount is not null",
      'the “day” is on or before 30 September 2026 and the “amount” is filled in',
    ],
    ...['a = 1 or b = 2 and c = 3', "k not in ('x')", 'not a = 1', 'a between 1 and 2', 'a = b'].map((sql) => [
      sql,
      null,
    ]),
  ])('of the condition %s is %j', (sql, text) => {
    expect(conditionText(sql)).toBe(text);
  });
});

it('states a reconciliation with what it leaves unexplained', async () => {
  const table = `cell,against,amount,explained,explanation,reviewer
${TOTAL},General ledger,61000,-12000,Foreseeable dividend,finance-control
${OTHER},FINREP,555555,,,finance-control`;
  const { text, body } = await letterOf(martRun().sql, {
    request: { reconciliations: 'ledger.csv' },
    files: { 'ledger.csv': table },
  });
  expect(body).toMatch(/“General ledger”, which shows EUR 61,000\. The reported figure is EUR 60,000 lower\./);
  expect(body).toMatch(
    /explains EUR 12,000 by “Foreseeable dividend”\. A difference of EUR 48,000 is not explained\..*finance-control/,
  );
  expect(text).not.toMatch(/FINREP|555/);
});

it("explains a difference by its total where an item is another cell's value", async () => {
  const table = `cell,against,amount,explained,explanation,reviewer
${TOTAL},General ledger,90000,-77000,Perpetual notes,finance-control
${TOTAL},General ledger,90000,-12000,Foreseeable dividend,finance-control`;
  const { text, body } = await letterOf(martRun().sql, {
    rows: [
      [TOTAL, '1000'],
      [OTHER, '77000'],
    ],
    request: { reconciliations: 'ledger.csv' },
    files: { 'ledger.csv': table },
  });
  expect(body).toMatch(/explains EUR 89,000 by “Perpetual notes” and “Foreseeable dividend”\. No difference remains/);
  expect(text).not.toContain('77,000');
});
