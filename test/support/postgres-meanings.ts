import type { TestExport } from './recomputing.js';

export const TYPES = {
  id: 'integer',
  big: 'bigint',
  amount: 'numeric',
  rate: 'numeric(10,4)',
  kind: 'text',
  day: 'date',
};
export const ROWS = [
  ['1', '7', '100.5', '1.1800', 'loan', '2026-01-31'],
  ['2', '8', '-2.5', '0.0007', ' Bond ', '2026-03-31'],
  ['3', '-7', '123456789012.345', '412.5000', 'loan', '2025-12-31'],
  ['4', null, null, null, null, null],
];
const content = [Object.keys(TYPES), ...ROWS].map((row) => `${row.join()}\n`).join('');
export const EXPORTS: Record<string, TestExport> = { 'raw.t': { content, types: TYPES }, 'raw.untyped': { content } };

const each = (expression: string) => `select ${expression} as v from raw.t`;

/** SQL that DuckDB, left to itself, would answer otherwise or might. The interop suite asks PostgreSQL for the values. */
export const TRANSLATED = [
  ...[
    ...[
      'id / 2',
      'big / 2',
      'big % 2',
      'sum(id) / 4',
      'sum(big) / 3',
      'count(*) / 3',
      'id / 3.0',
      '1.0 / 3',
      'avg(id)',
    ],
    ...[
      'amount / rate',
      'amount / 3',
      'avg(amount)',
      'round(rate / amount, 18)',
      'round(amount / rate, 2)',
      'id * 10 / 4 * 2',
    ],
    ...[
      'round(sum(amount / rate) / sum(rate), 4)',
      '1.23456::numeric',
      "'1.23456'::numeric * id",
      'amount::numeric(20,2)',
    ],
    ...[
      'amount::bigint',
      'round(amount)',
      'floor(amount)',
      'ceil(amount)',
      'trunc(amount)',
      'sign(amount)',
      'abs(big)',
    ],
    ...['amount * rate * rate * 0.000001', '-amount::numeric(20,0)', '2 - id - 1', '2 - id * 3 + 1', 'id::numeric / 8'],
    ...[
      'coalesce(amount, 0.00001)',
      'greatest(amount, id)',
      'least(rate, null)',
      'nullif(id, 2) / 2',
      'amount / nullif(id - 1, 0)',
    ],
    ...[
      'case when id > 2 then id else 0.5 end / 2',
      "case kind when 'loan' then 1 end",
      'sum(amount) filter (where id <> 3)',
    ],
    ...[
      'rank() over (order by amount desc)',
      'row_number() over (order by big nulls first) * id',
      'sum(id) over (order by day)',
    ],
    ...[
      'rank() over (order by amount desc) * id',
      'rank() over (order by amount desc nulls last) * id',
      'lag(amount) over (order by id)',
    ],
    ...[
      'upper(trim(kind))',
      "kind || '-' || id",
      'concat(kind, big)',
      'length(kind)',
      'substring(kind, 2, 2)',
      "lpad(id::text, 3, '0')",
    ],
    ...[
      'kind::varchar(2)',
      "replace(kind, 'o', 'it''s')",
      "(kind like 'lo%')::int",
      "(kind not like '_o%')::int",
      'count(distinct kind)',
    ],
    ...[
      "(day + interval '1 month')::date",
      "day - date '2026-01-01'",
      'extract(year from day) / 3',
      "date_trunc('quarter', day)::date",
    ],
    ...['(id not in (1, null))::int', '(not id = 1 and id < 3 or id = 4)::int', '(amount not between 0 and 200)::int'],
    ...[
      '(kind is distinct from null)::int',
      '((id > big) is not true)::int',
      '(select max(u.id) from raw.t u where u.id < t.id)',
    ],
  ].map(each),
  'select a.id + coalesce(b.id, 0) as v from raw.t a left join raw.t b on b.id = a.id + 1 and b.amount > 0',
  'select id as v from (select id from raw.t where id < 3) a full join (select id + 1 as id from raw.t) b using (id)',
  'select id as v from raw.t where big not in (select big from raw.t where id > 2)',
  'select id as v from raw.t a where not exists (select 1 from raw.t b where b.kind = a.kind and b.id > a.id)',
  'select id / 2 as v from raw.t union select 0.25 except select 1',
  'select v / 2 as v from (select id as v from raw.t union all select 0.5) u',
  'select sum(id) as v, id % 2 as kind from raw.t group by kind, 2 having count(*) > 0',
  "select coalesce(kind, 'all') || sum(id) as v from raw.t group by rollup (kind)",
  'select coalesce(t.amount, 1) / 2 + sum(amount) as v from raw.t group by rollup (amount)',
  'select concat(id, kind, big, count(*)) as v from raw.t group by id, rollup (kind, (big, id))',
  'select concat(kind, big, count(big)) as v from raw.t group by cube (kind, big) having big is null',
  'select concat(kind, id, sum(id)) as v from raw.t group by grouping sets ((kind, id), kind, (), (id), rollup (kind))',
  'select count(*) as v from raw.t where id > 9 group by rollup (kind)',
  'select v from (select 1 as v, max(md5(kind)) from raw.t) one',
  "with t as (select * from raw.t where day >= '2026-01-01'), w (k, f) as (values ('loan', 0.5)) select amount * f as v from t join w on k = kind",
  "select sum(amount * 0.5) / sum(rate) as v from raw.untyped where day < '2026-02-01' and id > 0",
  'create table MART (v numeric(20,1)); insert into MART select amount from raw.t; insert into MART values (0.25)',
  'create temporary table w as select id * 1.5 as x from raw.t; create table MART as select sum(x) as v from w',
];

/** SQL whose value on DuckDB could be another, with the reason that is given. */
export const REFUSED: [string, RegExp][] = [
  ['select id / 2 as v from raw.untyped', /whether they are integers/],
  [each('amount::float8'), /the type float8/],
  [each('max(kind)'), /alphabetical order/],
  [each('row_number() over (order by id % 2)'), /rows tie/],
  [each('amount / (id - 1)'), /divided by zero/],
  [each('amount * amount * amount * amount'), /38 digits/],
  [each('rate / amount'), /more digits than DuckDB/],
  [each('random()'), /random/],
  [each("upper('ß' || kind)"), /outside ASCII/],
  [each("'01/02/2026'::date"), /not plainly a date/],
  [`${each('sum(id)')} group by rollup (id % 2)`, /subtotals by anything but columns/],
  [`${each('sum(sum(id)) over ()')} group by rollup (kind)`, /over subtotals/],
  [`${each('count(*)')} group by distinct rollup (kind), rollup (kind)`, /GROUP BY DISTINCT/],
  [`${each('(select sum(t.id))')} group by rollup (id)`, /subquery beside subtotals/],
  [
    `${each('id + t.id')} join (select big as id from raw.t) b using (id) group by rollup (id, t.id)`,
    /with and without/,
  ],
  [`${each('grouping(kind)')} group by rollup (kind)`, /grouping/],
  [`${each('id')} limit 1`, /limit/],
  ['select v from (select id as v, generate_series(1, 2) from raw.t) more', /generate series/],
  ["select 1 as v from read_csv('export.csv')", /in FROM/],
  ['create table MART as select id as v from raw.t; update MART set v = 1', /update/],
  ['create table MART as select id as v from raw.t; delete from MART where v = 1', /where/],
  ['insert into MART (v) select id from raw.t', /adds to the rows/],
];
