import { describe, expect, it } from 'vitest';
import { bridgeRows, settledSources } from '../../../../src/views/sections/bridge.js';
import { oneFactRequest } from '../../../support/recomputing.js';
import { packaged } from '../../../support/requests.js';

const SQL = `create table db.mart.totals as
  select code, sum(amount * 2) as total from db.raw.loans where amount > 0 group by code
  union all select code, sum(amount) from db.raw.bonds group by code`;
const LOANS = ['a,400.25', 'a,100.75', 'a,-31337.77', 'c,1', 'c,2', 'c,3'].map((row, at) => `MARKER_${at},${row}`);
const FILES = { 'loans.csv': ['id,code,amount', ...LOANS].join('\n'), 'bonds.csv': 'id,code,amount\nMARKER_9,b,9\n' };

const exports = ['loans', 'bonds'].map((name) => ({ table: `raw.${name}`, file: `${name}.csv`, key: ['id'] }));
const runs = [{ name: 'build', at: 1, reads: ['db.raw.loans', 'db.raw.bonds'], writes: 'db.mart.totals', sql: SQL }];
const sealed = await packaged(oneFactRequest(runs, FILES, { source_data: exports }, { where: { code: 'a' } }));
const { answer } = await sealed.trace('eba_met:qMET');

describe('the bridge', () => {
  it('leads from the rows of the export to the filed value, without totals that would show the one left out', () => {
    expect(bridgeRows(answer).map(({ name, rows, amount }) => [name, rows, amount])).toEqual([
      ['db.raw.loans: amount', '6', ''],
      ['Left out by db.mart.totals, which needs amount > 0', '-1', ''],
      ["Left out by db.mart.totals, which needs this figure's row of the mart", '-3', ''],
      ['What the rows that count add', '2', '1,002'],
      [expect.stringContaining('Recomputed'), '', '1,002'],
      ['Within the filed accuracy', '', '-1'],
      ['Filed', '', '1,001'],
    ]);
  });

  it('settles the sources that are only possible', () => {
    expect(
      settledSources(answer)
        .map(({ text }) => text)
        .sort(),
    ).toEqual(['2 rows of db.raw.loans reach this figure.', 'No row of db.raw.bonds adds to this figure.']);
  });

  it('puts no key and no amount of a single row into the bundle', async () => {
    expect(await sealed.allText()).not.toMatch(/MARKER|31337|400\.25|30,?830/);
  });
});
