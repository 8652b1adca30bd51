import { expect, it } from 'vitest';
import { EvidenceError } from '../../../src/base/errors.js';
import { remoteRecomputer } from '../../../src/cloud/remote-recompute.js';

it('logs why the recompute function gave nothing, and seals only that it failed', async () => {
  const message = 'The function corep-recompute could not be invoked (Rate exceeded).';
  const logged = [];
  const recomputer = remoteRecomputer(
    () => Promise.reject(new EvidenceError('SOURCE_UNAVAILABLE', message)),
    (event, fields) => logged.push({ event, ...fields }),
  );
  const { marts, failure } = await recomputer({ engine: null, steps: [], marts: [] }, '');
  expect(marts).toEqual([]);
  expect(failure).toMatch(/^The recompute function failed or passed a limit\./);
  expect(logged).toEqual([{ event: 'recompute_failed', code: 'SOURCE_UNAVAILABLE', message }]);
});
