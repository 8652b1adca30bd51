import { expect, it } from 'vitest';
import { corpus } from '../support/corpus.js';
import { dbtRequest, REAL_FILING } from '../support/dbt-project.js';
import { leaksOfExtracts } from '../support/extract-leaks.js';
import { packaged } from '../support/requests.js';

it('no extract of any cell of a dbt project with a wide and a long mart shows an unrelated cell', async () => {
  const request = dbtRequest({
    filing: REAL_FILING,
    taxonomy: [corpus('taxonomy-packages', 'corep-4.2.zip')],
    mart_values: ['mart.corep_c0100', 'mart.corep_long'].map((table) => ({ table, file: `${table}.csv` })),
    validation: ['build'],
  });
  expect(await leaksOfExtracts((await packaged(request)).location)).toEqual({ extracts: 63, leaks: [] });
});
