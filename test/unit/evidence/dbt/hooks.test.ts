import { expect, it } from 'vitest';
import { withHookWrites } from '../../../../src/evidence/dbt/hooks.js';

const macro = (body: string, ...calls: string[]) => ({
  macro_sql: `{% macro m(table) %}${body}{% endmacro %}`,
  depends_on: { macros: calls.map((name) => `macro.bank.${name}`) },
});
const macros = {
  'macro.bank.share': macro('{% if execute %}grant select, update on {{ table }} to reporting{% endif %}'),
  'macro.bank.log_rows': macro('insert into {{ target.schema }}.run_log select count(*) from {{ table }}'),
  'macro.bank.adjust': macro("{% do run_query('update ' ~ table ~ ' set amount = 0') %}"),
  'macro.bank.finish': macro('{{ adjust(table) }}', 'adjust'),
};

const writesOf = (node: object) => withHookWrites({ macros, nodes: { a: node } }).nodes.a.hook_writes;

it.each([
  ['grant select, insert on {{ this }} to reporting', undefined],
  ['analyze {{ this }}; create unique index on {{ this }} (id) -- no update', undefined],
  ['{% if is_incremental() %}vacuum {{ this }}{% endif %}', undefined],
  ['alter table {{ this }} add primary key (id)', undefined],
  ['{{ share(this) }}', undefined],
  ['insert into audit."Run_Log" select count(*) from {{ this }}', ['run_log']],
  ['{{ bank.log_rows(this) }}', ['run_log']],
  ["delete from {{ ref('other') }} where amount < 0", ['other']],
  ['UPDATE {{this}} SET amount = 0', ['totals']],
  ['update mart.totals set amount = 0', ['totals']],
  ['delete from {{ this.schema }}.{{ this.name }}', ['totals']],
  ["update {{ source('raw', 'loans') }} set amount = 0", ['totals']],
  ['insert overwrite {{ this }} select 1', ['totals']],
  ['alter table {{ this }} swap with mart.other', ['totals']],
  ['call finance.adjust()', ['totals']],
  ['select finance.adjust()', ['totals']],
  ['{{ finish(this) }}', ['totals']],
  ['{{ unknown(this) }}', ['totals']],
  ["{{ var('hook') }}", ['totals']],
])('finds what the hook %s may change', (sql, tables) => {
  expect(writesOf({ alias: 'Totals', config: { 'pre-hook': [], 'post-hook': [{ sql }] } })).toEqual(tables);
});

it("finds what the project's closing hook changes", () => {
  const operation = { resource_type: 'operation', name: 'end', raw_code: 'update mart.totals set amount = 0' };
  expect(writesOf(operation)).toEqual(['totals']);
});
