import { join } from 'node:path';
import { expect, it } from 'vitest';
import { schemaProblems } from '../../src/format/schemas.js';
import { cli } from '../support/cli.js';
import { scratch } from '../support/scratch.js';
import { filledFiling, syntheticTable, writeCsvFiling } from '../support/synthetic-filing.js';

it('writes files that check accepts, and with which doctor has nothing to pass', async () => {
  const cwd = scratch();
  await writeCsvFiling(join(cwd, 'filing.zip'), filledFiling([syntheticTable('C_01.00')]));
  const { json } = await cli(['init', 'filing.zip', '--json'], { cwd });
  expect(json).toMatchObject({ facts: 3, kept: [] });
  expect(schemaProblems('init-result', json)).toEqual([]);
  const [check, doctor] = await Promise.all([
    cli(['check', 'request.yaml', '--json'], { cwd }),
    cli(['doctor'], { cwd }),
  ]);
  expect([check.exit, check.json.coverage.cells_mapped]).toEqual([0, 0]);
  expect([doctor.exit, doctor.stdout]).toEqual([1, expect.stringContaining('Nothing was tested.')]);
});

it("tests the archive that the working folder's settings name", async () => {
  const { exit, json } = await cli(['doctor', '--json'], { cwd: scratch({ 'corep-evidence.yaml': 'archive: here' }) });
  expect([exit, json.counts.passed, json.left_behind]).toEqual([0, 4, null]);
});
