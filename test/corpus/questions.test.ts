import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { corpus } from '../support/corpus.js';
import { packaged } from '../support/requests.js';
import { scratch } from '../support/scratch.js';
import { diffBundles } from '../support/whole-diff.js';

const DORA = 'DUMMYLEI123456789012.CON_FR_DORA010100_DORA_2024-12-31_20241210113351223.xbrl';

async function bundleOf(file: string, taxonomy?: string) {
  const request = JSON.stringify({ submission_id: 'a', filing: corpus('filings', file), taxonomy });
  return (await packaged(join(scratch({ 'request.json': request }), 'request.json'))).bundle;
}

describe('diff on published filings', () => {
  it.each([
    ['F_18-00-a.xbrl', 'F_18-00-a.zip', 1014],
    ['F_18-00-a.zip', 'F_18-00-a.xbrl', 1014],
    [DORA, DORA, 85],
  ])('finds no change from %s with its taxonomy to %s without', async (placed, loose, unchanged) => {
    const { counts } = await diffBundles(await bundleOf(placed, corpus('taxonomy')), await bundleOf(loose));
    expect(counts).toEqual({ added: 0, removed: 0, changed: 0, same_value: 0, unmatched: 0, unchanged });
  });
});
