import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { describe, expect, it } from 'vitest';
import { EXPORTS, REFUSED } from '../../support/postgres-meanings.js';
import { recomputedValues } from '../../support/recomputing.js';
import { scratch } from '../../support/scratch.js';

describe('translating', () => {
  it("keeps PostgreSQL's meaning where DuckDB has another", async () => {
    const cases = {
      '7 / 2': '3',
      '1.0 / 3': '0.33333333333333333333',
      '1.23456::numeric': '1.23456',
      '2000000000.00 / 3': '666666666.66666667',
    };
    const results = await recomputedValues(
      {},
      Object.keys(cases).map((sql) => `select ${sql} as v`),
    );
    expect(results.map(({ values }) => values)).toEqual(Object.values(cases));
  });

  it('refuses what could come out otherwise', async () => {
    const results = await recomputedValues(
      EXPORTS,
      REFUSED.map(([sql]) => sql),
    );
    expect(results.map(({ reason }) => reason)).toEqual(REFUSED.map(([, reason]) => expect.stringMatching(reason)));
  });

  it('reads an export alike however it was saved, and takes no decimal comma for a number', async () => {
    const saved = [
      'id,amount\n1,1.5\n2,2\n',
      '\ufeffID;Amount\r\n1;1.5\r\n2;2\r\n\r\n',
      '"id"\t"amount"\n"1"\t"1.5"\n"2"\t"2"',
      'note,amount\n"a,\nb", 1.5\n#c, 2\n',
      'id;amount\n1;1,5\n2;2\n',
      'id, amount\n1, 1.5\n',
      'id,amount\r\n1,1.5\n2,2\r\n3,0\n',
    ];
    const exports = Object.fromEntries(saved.map((content, at) => [`raw.t${at}`, { content }]));
    const results = await recomputedValues(
      exports,
      Object.keys(exports).map((table) => `select sum(amount) as v from ${table}`),
    );
    expect(results.map(({ values, reason }) => values ?? reason)).toEqual([
      ...Array(4).fill('3.5'),
      expect.stringContaining('plain numbers'),
      expect.stringContaining('spaces beside'),
      expect.stringContaining('lines end'),
    ]);
  });

  it('says what it assumed where a value of unstated type has several spellings', async () => {
    const exports = { 'raw.t': { content: 'day,flag,code,kind\n2026-03-31,t,010,loan\n' } };
    const tests = ["day = '20260331'", "flag = 'true'", "code = '10'", "day = '2026-03-31' and kind = 'loan'"];
    const results = await recomputedValues(
      exports,
      tests.map((test) => `select count(*) as v from raw.t where ${test}`),
    );
    expect(results.map(({ assumptions }) => assumptions.length)).toEqual([1, 1, 1, 0]);
  });

  it('reads Parquet', async () => {
    const path = join(scratch(), 'loans.parquet');
    const options = { autoinstall_known_extensions: 'false', autoload_known_extensions: 'false' };
    const writer = await (await DuckDBInstance.create(':memory:', options)).connect();
    await writer.run(`COPY (SELECT range AS id, range * 1.25 AS amount FROM range(4)) TO '${path}'`);
    const [{ values }] = await recomputedValues({ 'raw.t': { content: readFileSync(path) } }, [
      'select sum(amount) as v from raw.t where id > 1',
    ]);
    expect(values).toBe('6.25');
  });
});
