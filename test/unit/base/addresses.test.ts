import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { screenAddress, screenName } from '../../../src/base/addresses.js';

const { namespaces } = JSON.parse(readFileSync('test/fixtures/secrets.json', 'utf8'));

it.each([
  ...namespaces,
  'postgres://u:p@MARKER@h:5432',
  'postgres://u:MARKER?a=b@h:5432',
  'postgres://u:12/MARKER@h:5432',
  'postgres://u:MARKER#1@h',
  'jdbc:postgresql://h/db?user=u@bank&password=a@MARKER',
  'jdbc:teradata://h/USER=u,PASSWORD=MARKER',
  'jdbc:hive2://h:10000/db;auth=MARKER',
  'Server=h;Pwd={a;Database=MARKER}',
  'host=h password=MARKER dbname=d',
  'u/MARKER@h:1521/x',
  'u:MARKER@h',
  'https://MARKER@git.example/bank',
  'jdbc:teradata://h/PASSWORD=MARKER',
  'https://h/v1/token=MARKER/x',
  'https://h/x#MARKER',
  'https://h/x?MARKER',
])('keeps no secret of %s, and changes nothing the second time', (address) => {
  const once = screenAddress(address);
  expect(once).not.toContain('MARKER');
  expect(screenAddress(once)).toBe(once);
});

it.each([
  'postgres://warehouse:5432',
  'bigquery',
  'Risk pipeline',
  'file:/tmp/x',
  'arn:aws:glue:eu-west-1:123456789012',
  'abfss://gold@bank.dfs.core.windows.net/day=2026-03-31',
  'kafka://a:9092,b:9092',
  's3://lake/a@b/10:00.csv',
  'postgres://[::1]:5432',
  'https://github.com/OpenLineage/OpenLineage/tree/1.2.0/integration/dbt',
])('leaves %s alone', (address) => expect(screenAddress(address)).toBe(address));

it.each([
  ['postgres://u:a/b@h:5432/db', 'postgres://h:5432/db'],
  ['jdbc:oracle:thin:u/p@h:1521/x', 'jdbc:oracle:thin:@h:1521/x'],
  ['jdbc:sqlserver://h;user=u;databaseName=risk;password=p', 'jdbc:sqlserver://h;databaseName=risk'],
  ['Server=h; User ID=u; Password=p; Initial Catalog=risk', 'Server=h;Initial Catalog=risk'],
  ['mssql+pyodbc:///?odbc_connect=SERVER%3Dh%3BPWD%3Dp', 'mssql+pyodbc:///?SERVER=h'],
])('keeps which system %s means', (address, kept) => expect(screenAddress(address)).toBe(kept));

it('keeps withheld addresses apart', () => {
  expect(screenAddress('u/p@one')).toMatch(/^withheld-/);
  expect(screenAddress('u/p@one')).not.toBe(screenAddress('u/p@two'));
});

it('changes only the names that carry an address', () => {
  for (const name of ['db.raw.loans', 'RAW.LOANS@LINK', 'day=2026-03-31/a b.csv', 'C:\\in\\a.csv', 'p:d.t'])
    expect(screenName(name)).toBe(name);
  expect(screenName('/in/a.csv?sv=1&code=MARKER')).toBe('/in/a.csv');
  expect(screenName('sftp://u:a/MARKER@h/a.csv')).toBe('sftp://h/a.csv');
});
