import { expect, it } from 'vitest';
import { schemaProblems } from '../../src/format/schemas.js';
import { BANK } from './bank-archive.js';
import { cli } from './cli.js';

export const OWN_FUNDS = `${BANK}/corep_of`;
const RATIOS = ['r0010', 'r0030', 'r0050'].map((row) => `C 03.00 ${row} c0010`);

/** What supervisors ask years later, put to the example bank's archive wherever it is kept. */
export function bankQuestions(archive: string, env: Record<string, string> = {}): void {
  async function ask(command: 'diff' | 'impact', ...args: string[]) {
    const { exit, stderr, json } = await cli([command, ...args, '--archive', archive, '--json'], { env });
    expect([exit, stderr, schemaProblems(command, json)]).toEqual([0, '', []]);
    return json;
  }

  it('shows why a resubmission differs: other data, the same logic, and the stated reason apart', async () => {
    const diff = await ask('diff', `${OWN_FUNDS}/2026-03-31@1`, `${OWN_FUNDS}/2026-03-31`);
    const dataOnly = { keys: {}, also_changed: ['runs'], not_compared: [], logic: 'unchanged' };
    expect(diff.changes).toMatchObject([
      { cell: 'C 01.00 r0010 c0010', difference: '-60000000', ...dataOnly },
      { cell: 'C 01.00 r0750 c0010', before: '750000000', after: '690000000', difference: '-60000000', ...dataOnly },
      { cell: 'C 03.00 r0050 c0010', difference: '-0.0019', ...dataOnly },
    ]);
    const files = diff.paths.flatMap(({ source_files }) => source_files.map(({ location }) => location));
    expect([diff.sql, [...new Set(files)]]).toEqual([[], ['landing/capital_instruments.csv']]);
    expect(diff.after).toMatchObject({ version: 3, stated_reason: expect.stringContaining('Tier 2 bond') });
  });

  it('shows why figures moved between quarters: the one changed SQL, beside the cells on its path only', async () => {
    const { changes, sql } = await ask('diff', `${OWN_FUNDS}/2026-03-31`, `${OWN_FUNDS}/2026-06-30`);
    const having = (aspect: string) =>
      changes.filter((one) => one.also_changed.includes(aspect)).map(({ cell }) => cell);
    expect(having('sql')).toEqual(['C 02.00.a r0010 c0010', ...RATIOS]);
    expect(having('adjustment')).toEqual(['C 01.00 r0130 c0010']);
    expect(changes.filter(({ logic }) => logic === 'unchanged')).toHaveLength(5);
    expect(sql.map(({ table }) => table)).toEqual(['corep.intermediate.int_weighted_exposures']);
    expect(sql[0].diff.match(/^[+-].*/gm)).toEqual([
      expect.stringMatching(/^-.*0\.50/),
      expect.stringMatching(/^\+.*0\.40/),
    ]);
  });

  it('finds the cells that a source column reaches only through a condition', async () => {
    const { bundles } = await ask('impact', 'exposures.csv', '--column', 'facility', '--from', '2026-06-30');
    const selected = (cells: string[]) => cells.map((cell) => ({ cell, role: 'condition' }));
    expect(bundles).toMatchObject([
      { module: 'corep_lr', cells: selected(['C 47.00 r0300 c0010', 'C 47.00 r0340 c0010']), undetermined: [] },
      { module: 'corep_of', cells: selected(['C 02.00.a r0010 c0010', ...RATIOS]), undetermined: [] },
    ]);
  });

  it('finds every filing and version that a feed went into, with the look-back marked', async () => {
    const { bundles, bundles_searched } = await ask('impact', 'raw.capital_instruments', '--entity', BANK);
    expect(bundles_searched).toBe(8);
    expect(bundles.map((one) => [one.module, one.reference_date, one.version, one.current, one.cells.length])).toEqual([
      ['corep_lr', '2026-03-31', 1, true, 3],
      ['corep_lr', '2026-06-30', 1, true, 3],
      ['corep_of', '2026-03-31', 1, false, 9],
      ['corep_of', '2026-03-31', 2, false, 9],
      ['corep_of', '2026-03-31', 3, true, 9],
      ['corep_of', '2026-06-30', 1, true, 9],
    ]);
    // The exposure measure takes no amount from capital, but its model is cross-joined to it.
    expect(bundles[0].cells.map(({ role }) => role === 'value')).toEqual([false, true, true]);
    expect(bundles.every(({ within_look_back }) => within_look_back)).toBe(true);
  });
}
