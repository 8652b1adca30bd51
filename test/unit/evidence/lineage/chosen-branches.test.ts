import { expect, it } from 'vitest';
import { FILE, run } from '../../../support/pipeline-events.js';
import { traced } from './resolving.js';

/** The value sources of the mart after a run of each script. A question mark follows those that are possible. */
function valuesAfter(...scripts: string[]): string {
  const events = scripts.flatMap((sql, at) => {
    const [, writes] = /(?:table|into|update) (db\.\w+\.\w+)/.exec(sql) ?? [];
    const reads = [...new Set(sql.match(/db\.\w+\.\w+/g))].filter((table) => table !== writes);
    return run({ name: `step-${at}`, at, reads, writes, sql });
  });
  const { status, said } = traced([...events, ...run(FILE)], { origins: ['raw.*'] });
  expect({ status, gaps: said.gaps }).toEqual({ status: 'traced', gaps: [] });
  const values = said.sources.filter(({ role }) => role === 'value');
  return values.map(({ table, possible }) => table.at(-1) + (possible ? '?' : '')).join(' ');
}

const rows = (kind: string, from: string) => `select ${kind} as kind, day, amount from db.${from}`;
const [LOANS, BONDS] = [rows("'loan'", 'raw.a'), rows("'bond'", 'raw.b')];
const table = (name: string, query: string) => `create table db.${name} as ${query}`;
const insert = (query: string) => `insert into db.stg.all_rows (kind, day, amount) ${query}`;
const mart = (rest: string, total = 'sum(amount)', from = 'db.stg.all_rows') =>
  table('mart.totals', `select ${total} as total from ${from} ${rest}`);
const union = (...branches: string[]) => table('stg.all_rows', branches.join(' union all '));
const UNION = union(LOANS, BONDS);
const RANKED = '(select kind, amount, row_number() over (order by day) as n from db.stg.all_rows) r';
const OF_LOANS = mart("where kind = 'loan'");

it.each([
  ['a filter', [UNION, OF_LOANS]],
  ['a count', [UNION, mart("where kind = 'loan'", 'count(*)')]],
  ['the same statement', [mart("where kind = 'loan'", undefined, `(${LOANS} union all ${BONDS}) u`)]],
  ['a filter after two INSERTs', [`${insert(LOANS)}; ${insert(BONDS)}`, OF_LOANS]],
  ['a filter after a reload', [`truncate table db.stg.all_rows; ${insert(LOANS)}; ${insert(BONDS)}`, OF_LOANS]],
  [
    'a filter on a label from upstream',
    [table('stg.x', LOANS), table('stg.y', BONDS), union(rows('kind', 'stg.x'), rows('kind', 'stg.y')), OF_LOANS],
  ],
])('a branch that %s leaves out by its label is no source', (_, scripts) => {
  expect(valuesAfter(...scripts)).toBe('a');
});

it.each([
  ['a CASE', [UNION, mart('', "sum(case when kind = 'loan' then amount else 0 end)")]],
  ['a DELETE', [UNION, "delete from db.stg.all_rows where kind = 'bond'", mart('')]],
  ['an inequality', [UNION, mart("where kind <> 'bond'")]],
  ['a pattern', [UNION, mart("where kind like 'l%'")]],
  ['an aggregate with FILTER', [UNION, mart('', "sum(amount) filter (where kind = 'loan')")]],
  ['a join', [UNION, mart("u join (select 'loan' as kind) k on k.kind = u.kind", 'sum(u.amount)')]],
  ['USING', [UNION, mart("u join (select 'loan' as kind) k using (kind)", 'sum(u.amount)')]],
  ['a natural join', [UNION, mart("u natural join (select 'loan' as kind) k", 'sum(u.amount)')]],
  ['EXISTS', [UNION, mart('u where exists (select 1 from db.raw.k k where k.kind = u.kind)', 'sum(u.amount)')]],
  [
    'a scalar subquery',
    [UNION, table('mart.totals', "select (select sum(amount) from db.stg.all_rows where kind = 'loan') as total")],
  ],
  ['a filter after an UPDATE', [UNION, 'update db.stg.all_rows set amount = amount * 2', OF_LOANS]],
  ['a filter after an UPDATE in one script', [`${UNION}; update db.stg.all_rows set amount = amount * 2`, OF_LOANS]],
  ['a filter after a window', [UNION, mart("where kind = 'loan' and n = 1", undefined, RANKED)]],
  [
    'a filter after UPDATEs of two tables',
    [
      UNION,
      'update db.stg.all_rows set amount = amount * 2',
      `${table('stg.second_step', rows('kind', 'stg.all_rows'))}; update db.stg.second_step set amount = amount * 3`,
      mart("where kind = 'loan'", undefined, 'db.stg.second_step'),
    ],
  ],
  ['HAVING', [UNION, mart("group by kind having kind = 'loan'")]],
])('a branch that %s leaves out by its label is not certain', (_, scripts) => {
  expect(valuesAfter(...scripts)).toMatch(/^a\??( b\?)?$/);
});

it.each([
  ['nothing is tested', [UNION, mart('')], 'a b'],
  ['another column is tested', [UNION, mart("where day = '2026-03-31'")], 'a b'],
  ['the join is on another column', [UNION, mart('u join db.raw.k k on k.day = u.day', 'sum(u.amount)')], 'a b'],
  ['the label comes from data', [union(rows('kind', 'raw.a'), rows('kind', 'raw.b')), OF_LOANS], 'a b'],
  ['it is in every branch', [union(LOANS, rows("'bond'", 'raw.a')), OF_LOANS], 'a'],
])('a source stays certain where %s', (_, scripts, values) => {
  expect(valuesAfter(...scripts)).toBe(values);
});

it.each([
  ['coalesce((select c.amount from db.raw.b c where c.day = t.day), t.amount)', 'a? b'],
  ['t.amount * 2', 'a'],
])('after an UPDATE to %s the sources are %s', (value, values) => {
  const update = `update db.stg.all_rows t set amount = ${value}`;
  expect(valuesAfter(table('stg.all_rows', LOANS), update, mart(''))).toBe(values);
});

it.each([
  ['coalesce((select c.amount from db.raw.b c where c.day = t.day), t.amount)', 'a? b?'],
  ['c.amount from db.raw.b c where c.day = t.day', 'a? b'],
  ['t.amount + c.amount from db.raw.b c where c.day = t.day', 'a b'],
])('after an UPDATE to %s in the same script the sources are %s', (value, values) => {
  const script = `${table('stg.all_rows', LOANS)}; update db.stg.all_rows t set amount = ${value}`;
  expect(valuesAfter(script, mart(''))).toBe(values);
});
