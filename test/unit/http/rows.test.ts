import { describe, expect, it } from 'vitest';
import { oidcGate } from '../../../src/http/access/oidc-gate.js';
import { portalRows } from '../../../src/wiring/portal-rows.js';
import { oneFactRequest } from '../../support/recomputing.js';
import { packaged } from '../../support/requests.js';
import { scratch } from '../../support/scratch.js';
import { ACCESS, served } from './served.js';

const settings = { archive: scratch(), annex: scratch() };
const sql = 'create table db.mart.totals as select sum(amount) as total from db.raw.loans where amount > 0';
const request = oneFactRequest(
  [{ name: 'build', at: 1, reads: ['db.raw.loans'], writes: 'db.mart.totals', sql }],
  { 'loans.csv': 'id,amount\n<mark>LOAN_1,600\nLOAN_2,401\nLOAN_3,-5\n' },
  { source_data: [{ table: 'raw.loans', file: 'loans.csv', key: ['id'] }] },
);
const { bundle_id: bundle } = await packaged(request, settings);
const question = { bundle, cell: 'eba_met:qMET' };

const grants = [
  { group: 'reporting', entities: ['*'], rows: true, expires: 'never' },
  { group: 'audit', entities: ['*'], expires: 'never' },
  { group: 'audit', entities: ['*'], to: '2020-12-31', rows: true, expires: 'never' },
  { group: 'audit', entities: ['*'], rows: true, expires: '2020-12-31' },
];
const ports = { gate: oidcGate({ ...ACCESS, grants }), sourceRows: portalRows(settings) };

describe('source rows in the portal', () => {
  it('are shown as text under a grant that names them, and the look is logged without them', async () => {
    const { ask, log } = served(settings.archive, ports);
    expect((await ask('reporting', '/trace', question)).text).toContain('href="/rows?');
    const { text } = await ask('reporting', '/rows', question);
    expect(text).toMatch(/&lt;mark&gt;LOAN_1.*600.*LOAN_3.*amount &gt; 0/s);
    expect(log.filter(({ event }) => event === 'rows')).toEqual([
      expect.objectContaining({ ...question, subject: expect.any(String) }),
    ]);
    expect(JSON.stringify(log)).not.toContain('LOAN');
  });

  it('are refused where that grant is for other dates or has expired, though the bridge is shown', async () => {
    const { ask } = served(settings.archive, ports);
    const trace = await ask('audit', '/trace', question);
    expect(trace.text).toMatch(/From the source rows to the filed value.*<rect/s);
    expect(trace.text).not.toContain('href="/rows?');
    expect(await ask('audit', '/rows', question)).toMatchObject({
      status: 403,
      text: expect.not.stringContaining('LOAN'),
    });
  });

  it('are not shown if the look cannot be logged', async () => {
    const log = ({ event }) => {
      if (event === 'rows') throw new Error('The log is full.');
    };
    const { status, text } = await served(settings.archive, { ...ports, log }).ask('reporting', '/rows', question);
    expect([status, text.includes('LOAN')]).toEqual([500, false]);
  });
});
