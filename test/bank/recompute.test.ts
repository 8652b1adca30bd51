import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { bankArchive } from '../support/bank-archive.js';
import { cli } from '../support/cli.js';

describe('the example bank', () => {
  it('is reproduced in every cell, from the annex that its bundles share', async () => {
    const { demo, archive } = bankArchive();
    const annex = join(archive, '../annex');
    const latest = demo.bundles.slice(-3);
    for (const { location } of latest) {
      const { exit, json } = await cli(['recompute', location, '--annex', annex, '--json']);
      expect([exit, ...new Set(json.cells.map(({ status }) => status))]).toEqual([0, 'reproduced']);
    }
    expect(readdirSync(annex).length).toBeLessThanOrEqual(8);
  });
});
