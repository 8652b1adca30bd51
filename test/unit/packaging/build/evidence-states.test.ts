import { expect, it } from 'vitest';
import { MART, pipeline, runId, STAGE, type TestRun } from '../../../support/pipeline-events.js';
import { filledFiling } from '../../../support/synthetic-filing.js';
import { csvOf } from '../../evidence/filing/reading.js';
import { build } from './building.js';

const VIEW: TestRun = { ...MART, sql: 'create view db.mart.totals as select sum(amount) as total from db.stg.loans' };
const ASSERTIONS = { dataQualityAssertions: { assertions: [{ assertion: 'not_null', success: true }] } };

async function validationWithTestAt(at: number) {
  const test = { name: 'test', at, reads: [{ name: 'db.mart.totals', facets: ASSERTIONS }] };
  const events = JSON.stringify(pipeline(VIEW, { ...STAGE, name: 'restage', at: 50 }, test));
  const files = { filing: csvOf(filledFiling([])), events };
  const { summary } = await build(files, { lineage: { run_id: runId('file'), events: 'events' } });
  return summary.evidence.find(({ kind }) => kind === 'validation')?.state;
}

it('counts an assertion among the events as validation only if it examined the data that was filed', async () => {
  expect([await validationWithTestAt(35), await validationWithTestAt(60)]).toEqual(['supplied', 'not_supplied']);
});
