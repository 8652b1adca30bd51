import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, it } from 'vitest';
import { cli } from '../support/cli.js';

describe('the example bank', () => {
  it('is reproduced in every cell, from the annex that its bundles share', async () => {
    const { folder, output } = inject('demo');
    const latest = JSON.parse(output).bundles.slice(-3);
    for (const { location } of latest) {
      const { exit, json } = await cli(['recompute', location, '--annex', join(folder, 'annex'), '--json']);
      expect([exit, ...new Set(json.cells.map(({ status }) => status))]).toEqual([0, 'reproduced']);
    }
    expect(readdirSync(join(folder, 'annex')).length).toBeLessThanOrEqual(8);
  });
});
