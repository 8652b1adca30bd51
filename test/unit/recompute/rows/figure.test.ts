import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { exportOf, tracedRows } from '../../../support/traced-rows.js';

const FILES = {
  loans:
    'id,kind,ccy,amount\nL1,loan,EUR,100.10\nL2,loan,USD,200.00\nL3,bond,EUR,40.00\nL4,bond,GBP,7.00\nL5,swap,EUR,-5.00\nL6,loan,EUR,\n',
  rates: 'id,rate\nEUR,1.0\nUSD,0.5\nCHF,2.0\n',
  extras: 'id,amount\nL1,1.00\nX2,2.00\n',
};
const TYPES = { id: 'text', kind: 'text', ccy: 'text', amount: 'numeric(20,2)', rate: 'numeric(9,1)' };

function planOf(queries: string[]) {
  const step = { run_id: null, types: {}, inputs: [], assumptions: [] };
  const sources = Object.entries(FILES).map(([table, csv]) => ({
    ...step,
    table,
    export: exportOf(table, csv, ['id'], TYPES),
  }));
  const inputs = sources.map(({ table }, at) => ({ names: [table], step: at }));
  const steps = queries.map((sql) => ({ ...step, table: 'mart', sql, dialect: 'postgresql', inputs }));
  const mart = { table: 'mart', columns: ['v'], keys: ['code'], assumptions: [] };
  return {
    engine: null,
    steps: [...sources, ...steps],
    marts: steps.map((_, at) => ({ ...mart, step: sources.length + at })),
  };
}

const KINDS = '(select kind, sum(amount) as t from loans group by kind)';
const ALL = 'L1 100.1, L2 200, L3 40, L4 7, L5 -5';

/** Each table's rows with their contributions and, after a plus, the rest. */
const SUMS: [string, Record<string, string>][] = [
  ['select sum(amount) as v from loans', { loans: ALL }],
  ["select count(*) filter (where kind = 'bond') as v from loans", { loans: 'L3 1, L4 1' }],
  ["select count(amount) as v from loans where ccy = 'EUR'", { loans: 'L1 1, L3 1, L5 1' }],
  [
    'select t as v from (select kind, sum(amount) as t from loans group by rollup (kind)) k where kind is null',
    { loans: ALL },
  ],
  [
    `select sum(case when k = 'sum' then t end) as v
      from (select 'sum' as k, sum(amount) as t from loans union all select 'max', max(amount) from loans) u`,
    { loans: ALL },
  ],
  ["select amount * 2 as v from loans where id = 'L3'", { loans: 'L3 80' }],
  [
    'select sum(round(amount * rate / 3, 2)) as v from loans l join rates r on r.id = l.ccy',
    { loans: 'L1 33.37, L2 33.33, L3 13.33, L5 -1.67', rates: 'EUR 45.03, USD 33.33' },
  ],
  [
    `select sum(case when kind = 'bond' then -t when kind = 'swap' then t else 0 end) as v from ${KINDS} k`,
    { loans: 'L3 -40, L4 -7, L5 -5' },
  ],
  [
    'select sum(t * rate) as v from (select ccy, sum(amount) as t from loans group by 1) c join rates on id = ccy',
    { loans: 'L1 100.1, L2 100, L3 40, L5 -5', rates: 'EUR 135.1, USD 100' },
  ],
  [
    'select sum(amount) as v from (select amount from loans union all select amount from extras) u',
    { loans: `${ALL} + 3`, extras: 'L1 1, X2 2 + 342.1' },
  ],
  [
    'select a.t - coalesce(b.t, 0) as v from (select sum(amount) as t from loans) a, (select sum(amount) as t from extras) b',
    { loans: `${ALL} + -3`, extras: 'L1 -1, X2 -2 + 342.1' },
  ],
  [
    `select a.t - b.t as v from ${KINDS} a join ${KINDS} b on a.kind = 'loan' and b.kind = 'bond'`,
    { loans: 'L1 100.1, L2 200, L3 -40, L4 -7' },
  ],
  ["select round(sum(amount) / 1000, 2) as v from loans where kind = 'loan'", { loans: 'L1 0.1001, L2 0.2 + -0.0001' }],
  ['select sum(amount) as v from (select distinct id, amount from loans) d', { loans: ALL }],
  [
    `select code, round(v, 0) as v from (select kind as code, t as v from ${KINDS} k
      union all select 'max', max(amount) from loans union all select 'x', sum(amount) from extras) u`,
    { loans: 'L1 100.1, L2 200 + -0.1' },
  ],
];

const NO_SUMS: [string, string, string[]][] = [
  ["select max(amount) as v from loans where kind = 'bond'", 'not a sum', ['L3', 'L4']],
  ["select m as v from (select max(amount) as m from loans where kind = 'bond') k", 'not a sum', ['L3', 'L4']],
  [
    "select m as v from (select kind, max(amount) as m from loans group by rollup (kind)) k where kind = 'bond'",
    'not a sum',
    ['L3', 'L4'],
  ],
  [`select m as v from (select greatest(t, 0) as m from ${KINDS} k where kind = 'swap') floored`, 'not a sum', ['L5']],
  ["select avg(amount) as v from loans where kind = 'bond'", 'not a sum', ['L3', 'L4']],
  ["select sum(distinct amount) as v from loans where kind = 'bond'", 'not a sum', ['L3', 'L4']],
  [`select greatest(t, 0) as v from ${KINDS} k where kind = 'bond'`, 'not a sum', ['L3', 'L4']],
  [`select t * t as v from ${KINDS} k where kind = 'bond'`, 'not a sum', ['L3', 'L4']],
  [`select count(*) as v from ${KINDS} k where kind = 'bond'`, 'not a sum', ['L3', 'L4']],
  [`select sum(t + 1) as v from ${KINDS} k where kind = 'bond'`, 'adds other amounts', ['L3', 'L4']],
  [
    "select count(*) as v from (select distinct kind from loans) d where kind = 'bond'",
    'merges equal rows',
    ['L3', 'L4'],
  ],
  ["select sum(a.amount) as v from loans a join loans b using (kind) where kind = 'bond'", 'with itself', ['L3', 'L4']],
  [
    'select sum(amount) as v from (select amount, row_number() over (partition by kind order by amount) as n from loans) w where n = 1',
    'one row decide',
    ['L1', 'L4', 'L5'],
  ],
  [`select sum(t) as v from ${KINDS} k where t > 0`, 'condition on a total', []],
  [
    'select sum(t) as v from (select sum(amount) as t from loans group by kind having count(*) > 1) k',
    'condition on a total',
    [],
  ],
  ['select sum(amount) as v from loans where amount < (select max(amount) from loans)', 'subquery', []],
  [
    "select coalesce(sum(amount) + sum(amount) filter (where kind = 'none'), 0) as v from loans where kind = 'bond'",
    'did not add up',
    ['L3', 'L4'],
  ],
];

const OTHERS = {
  dropped: `select sum(case when kind = 'loan' then amount * rate else 0 end) as v
    from loans l join rates r on r.id = l.ccy where ccy <> 'JPY' and kind <> 'swap'`,
  skeleton: `select sum(t) filter (where code = 'loan') as v from (values ('loan'), ('bond'), ('cash')) as codes (code)
    left join (select kind, sum(amount) as t from loans where ccy <> 'USD' group by rollup (kind)) k on kind = code`,
  otherRow: 'select kind as code, sum(amount) as v from loans group by 1',
  outer: 'select sum(l.amount - coalesce(e.amount, 0)) as v from loans l left join extras e using (id)',
  ratio: `select code, round(v, 4) as v from (select 'loan' as code, round(100 * a.t / nullif(b.t, 0), 6) as v
    from (select sum(amount) as t from extras) a cross join (select sum(amount) as t from loans) b
    union all select 'x', sum(amount) from loans) u`,
};

const queries = [...[...SUMS, ...NO_SUMS].map(([sql]) => sql), ...Object.values(OTHERS)];
const results = await tracedRows(planOf(queries), Object.values(FILES), 'loan');
const resultOf = (sql: string) => results[queries.indexOf(sql)];

function listsOf({ tables }) {
  const listOf = ({ rows, rest }) =>
    rows.map(({ key, contribution }) => `${key.id} ${contribution}`).join(', ') + (rest === '0' ? '' : ` + ${rest}`);
  return Object.fromEntries(tables.map((table) => [table.table, listOf(table)]));
}

const leftOutOf = ({ tables }, name: string) =>
  tables.find(({ table }) => table === name).left_out.map(({ key, reason }) => `${key.id}: ${reason}`);

describe('the rows behind a figure', () => {
  it.each(SUMS)('have contributions in %s', (sql, lists) => {
    expect(resultOf(sql)).toMatchObject({ additive: true, reason: null, other_tables: [] });
    expect(listsOf(resultOf(sql))).toEqual(lists);
  });

  it.each(NO_SUMS)('have none in %s', (sql, reason, ids) => {
    const { tables, ...result } = resultOf(sql);
    expect(result).toMatchObject({ additive: false, reason: expect.stringContaining(reason) });
    expect(tables.flatMap(({ rows }) => rows)).toEqual(ids.map((id) => ({ key: { id }, contribution: null })));
    expect(tables.filter(({ rest }) => rest !== null)).toEqual([]);
  });

  it('leave out rows at the join, filter or condition that each does not meet', () => {
    expect(leftOutOf(resultOf(OTHERS.dropped), 'loans')).toEqual([
      "L3: kind = 'loan'",
      'L4: a match in the join with rates on r.id = l.ccy',
      "L5: kind <> 'swap'",
      'L6: an amount that is not NULL',
    ]);
    expect(leftOutOf(resultOf(OTHERS.dropped), 'rates')).toEqual([
      'CHF: a match in the join with rates on r.id = l.ccy',
    ]);
    expect(leftOutOf(resultOf(OTHERS.otherRow), 'loans')).toContain("L3: this figure's row of the mart");
  });

  it('are the same, with the same reasons, when found as in large data', async () => {
    expect(await tracedRows(planOf(queries), Object.values(FILES), 'loan', { fewRows: 2 })).toEqual(results);
  });

  it('name a table whose rows have no contribution of their own', () => {
    expect(listsOf(resultOf(OTHERS.outer))).toEqual({ loans: ALL.replace('100.1', '99.1') });
    expect(resultOf(OTHERS.outer).other_tables).toEqual([
      { table: 'extras', reason: expect.stringContaining('outer join') },
    ]);
  });

  it('are those of the numerator and the denominator of a ratio', () => {
    const { additive, ratio } = resultOf(OTHERS.ratio);
    expect([additive, ratio.numerator.value, ratio.denominator.value]).toEqual([false, '300', '342.1']);
    expect(listsOf(ratio.numerator)).toEqual({ extras: 'L1 100, X2 200' });
    expect(listsOf(ratio.denominator)).toEqual({ loans: ALL });
  });

  it('are sampled by the SHA-256 of the seed and the key', async () => {
    const sample = { size: 3, seed: "auditor's" };
    const [{ tables }] = await tracedRows(planOf([SUMS[0][0]]), Object.values(FILES), '', { sample });
    const lot = (id: string) => createHash('sha256').update(`${sample.seed}|${id}`).digest('hex');
    const drawn = ['L1', 'L2', 'L3', 'L4', 'L5'].sort((a, b) => lot(a).localeCompare(lot(b))).slice(0, 3);
    expect(tables[0].rows.map(({ key }) => key.id)).toEqual(drawn);
    expect(tables[0]).toMatchObject({ row_count: 5, total: '342.1' });
  });
});
