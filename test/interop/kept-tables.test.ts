import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { cli, ROOT } from '../support/cli.js';
import { CET1, key } from '../support/requests.js';
import { scratch } from '../support/scratch.js';

const requestOf = (name: string) => join(ROOT, 'test/fixtures/kept-tables', name, 'request.json');

async function sealed(name: string) {
  const settings = ['--archive', scratch(), '--signing-key', key.path, '--json'];
  const { json: result } = await cli(['package', requestOf(name), ...settings]);
  const { json: traced } = await cli(['trace', result.location, CET1, '--json']);
  const said = (code: string) =>
    [...result.gaps, ...result.findings].filter((notice) => notice.code === code).map(({ message }) => message);
  return { ...traced, said };
}

describe.concurrent('through the command line', () => {
  it('a mart value of another period is not compared', async () => {
    const { answer, said } = await sealed('other-period');
    expect(answer.mart_source).toMatchObject({ reconciliation: 'not_comparable', value: null });
    expect(said('ROWS_SET_ASIDE')).toEqual([expect.stringContaining('2025-12-31')]);
  });

  it.each([
    ['other-entity', 'DUMMYLEI123456789012.IND'],
    ['draft-adjustment', 'Draft'],
  ])('an adjustment is set aside in %s', async (name, why) => {
    const { answer, said } = await sealed(name);
    expect(answer.mart_source.reconciliation).toBe('exact');
    expect(answer.adjustments.entries).toMatchObject([{ amount: '-10000000', line: 2 }]);
    expect(said('ROWS_SET_ASIDE')).toEqual([expect.stringContaining(why)]);
  });

  it('a mart value in dollars is not compared with euros', async () => {
    const { answer, gaps } = await sealed('other-currency');
    expect(answer.mart_source).toMatchObject({ reconciliation: 'not_comparable', reason: 'other_currency' });
    expect(gaps).toContainEqual(expect.objectContaining({ message: expect.stringMatching(/USD.*EUR/) }));
  });

  it('a zone in a header is applied, and a header that is not read is named', async () => {
    const { answer, said } = await sealed('header-with-unit');
    expect(answer.adjustments.entries).toMatchObject([{ at: '2026-05-04T08:00:00.000000Z' }]);
    expect(answer.run_log.stages).toMatchObject([{ at: '2026-05-11T01:05:20.000000Z', control_total: null }]);
    expect(said('COLUMN_NOT_READ')).toEqual([expect.stringContaining('"Control total (EUR m)"')]);
  });

  it('workbooks are read', async () => {
    const { answer, said } = await sealed('workbooks');
    expect(said('EVIDENCE_UNREADABLE')).toEqual([]);
    expect(answer.mart_source).toMatchObject({ value: '4260001234.56', reconciliation: 'within_precision' });
    expect(answer.adjustments.entries).toMatchObject([{ amount: '-10000500.5' }, { amount: '500.5' }]);
    expect(answer.business_definition.text).toBe('CET1 items after deductions.');
  });

  it('an adjustment with a doubtful date counts, with a notice', async () => {
    const { answer, findings } = await sealed('ambiguous-date');
    expect(answer.mart_source.reconciliation).toBe('exact');
    expect(answer.adjustments.entries).toMatchObject([{ amount: '-10000000', at: null }]);
    expect(findings).toMatchObject([{ code: 'VALUE_NOT_READ', message: expect.stringContaining('04/05/2026') }]);
  });

  it('gzipped events are read', async () => {
    expect((await sealed('gzip-events')).answer.lineage_status).toBe('traced');
  });

  it('a ZIP in a ZIP is named as such', async () => {
    const { exit, stderr } = await cli(['check', requestOf('zip-in-zip')]);
    expect([exit, stderr]).toEqual([2, expect.stringContaining('the ZIP holds a ZIP')]);
  });
});
