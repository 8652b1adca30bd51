import { expect, it } from 'vitest';
import { corpus } from '../support/corpus.js';
import { dbtRequest, REAL_FILING } from '../support/dbt-project.js';
import { codes, packaged } from '../support/requests.js';

it("traces all that a dbt project filed from dbt's files and two mapping rules", async () => {
  const request = dbtRequest({ filing: REAL_FILING, taxonomy: [corpus('taxonomy-packages', 'corep-4.2.zip')] });
  const { coverage, gaps } = await packaged(request);
  expect([coverage.cells, coverage.cells_traced]).toEqual([63, 63]);
  expect(codes(gaps)).toEqual(['EVIDENCE_NOT_SUPPLIED glossary', `FILING_NOT_VALIDATED ${REAL_FILING}`]);
});
