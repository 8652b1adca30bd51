import { readFileSync } from 'node:fs';

const given = JSON.parse(readFileSync(new URL('../fixtures/secrets.json', import.meta.url), 'utf8'));

export const SECRET_NAMESPACES: string[] = given.namespaces;

/** Neither MARKER nor 4711 may be stored of any of these. */
export const SECRET_SQL: string[] = [
  ...given.sql,
  "insert into t select * from (values ('MARKER', 4711), ('MARKER', 4711)) as w (holder, amount)",
  "merge into t using (values ('MARKER')) s (a) on t.a = s.a when not matched then insert values (s.a, 'MARKER')",
  "create table t as values ('MARKER', 4711)",
  "replace into t values ('MARKER'); upsert into t values (4711)",
  'copy t from stdin;\nMARKER\t4711\n\\.',
  "insert into t values ('O\\'Brien', 'a; MARKER')",
  'create table t using jdbc options (url "jdbc:oracle:thin:etl/MARKER@db", password "MARKER")',
  'set fs.s3a.secret.key=MARKER;\nselect 1',
  `alter session set "fs.azure.account.key.bank.dfs" = 'MARKER'`,
  "create user u identified by MARKER; create role r password $$MARKER$$; alter role r password E'MARKER'",
  "select pgp_sym_decrypt(decode(c), 'MARKER') from dblink('password = MARKER', 'q') where master_key = 'MARKER'",

  'select a -- login MARKER\nfrom t /* a /* b */ MARKER */',
  "# it's MARKER\nselect a from t // the key is MARKER",
  "select a from t where b = 'MARKER",
  "select vault.round(a, 'MARKER'), hmac(a, concat('MARKER', 'x')), f(q'[it's MARKER]'), f($k$MARKER$k$) from t",
  'select [dbo].[open](a, N\'MARKER\'), `p.d.open`(a, "MARKER") from t',
  "select * from openrowset('SQLNCLI', 'MARKER', 'select 1')",
  "select * from read_csv('s3://b/k', key => 'MARKER')",
  "select * from 'https://h/a.csv?code=MARKER'",
  "select a from t exec sp_login 'MARKER', MARKER",
  "declare @k varchar(9) = 'MARKER' select a from t set @k = 'MARKER'",
  "set k = 'MARKER'; set fs.azure.sas.c = sv=1&x=MARKER; set my.pass MARKER",
  'connect etl/MARKER@db',
  '.logon host/etl,MARKER',
  'alter user u identified by a#MARKER replace MARKER',
  "grant select on t to u identified by 'MARKER'",
  'create login l with password = MARKER',
  "attach 'dbname=x MARKER' as p (type postgres)",
  "copy (select * from t where holder = 'MARKER') to 's3://b/MARKER'",
  "create table t with (token = 'MARKER', k = MARKER1) comment 'MARKER' as select a from s",
  'create table t using jdbc options ("MARKER" = "MARKER") as select a from s',
  "create table t (a text default 'MARKER') engine = MySQL('h', 'd', 't', 'u', 'MARKER')",
  "insert into function s3('u', 'MARKER') select a from t settings k = 'MARKER'",
  "do $$ begin perform f('MARKER'); insert into t values ('MARKER'); end $$",
  'create function f() returns text language python as $$ return MARKER $$',
  "execute immediate 'create user u identified by MARKER'",
  'insert into t values ("MARKER", upper(\'MARKER\'), -4711.5, now())',
  "insert into t values ((select max(a) from s), 'MARKER')",
  "insert into t select 'MARKER', 4711 from dual union all (select 'MARKER', 4711)",
  'with k as (select "MARKER" as a, 4711 as b) select * from k',
  "select * from (values 'MARKER', 'MARKER') as v (a)",
  "select * from t, (values row('MARKER', 4711), row('MARKER', 2)) v",
  "insert into t value ('MARKER'), ('MARKER')",
];
