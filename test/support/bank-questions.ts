import { expect, it } from 'vitest';
import { schemaProblems } from '../../src/format/schemas.js';
import { BANK } from './bank-archive.js';
import { cli } from './cli.js';

export const OWN_FUNDS = `${BANK}/corep_of`;
const RATIOS = ['r0010', 'r0030', 'r0050'].map((row) => `C 03.00 ${row} c0010`);

function perTemplate(cells: string[]): Record<string, number> {
  const counts = {};
  for (const cell of cells) counts[cell.slice(0, 7)] = (counts[cell.slice(0, 7)] ?? 0) + 1;
  return counts;
}

/** What supervisors ask years later, put to the example bank's archive wherever it is kept. */
export function bankQuestions(archive: string, env: Record<string, string> = {}): void {
  async function ask(command: 'diff' | 'impact', ...args: string[]) {
    const { exit, stderr, json } = await cli([command, ...args, '--archive', archive, '--json'], { env });
    expect([exit, stderr, schemaProblems(command, json)]).toEqual([0, '', []]);
    return json;
  }

  it('8: why did it change in the resubmission?', async () => {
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

  it('9: why did it move between quarters?', async () => {
    const { changes, sql } = await ask('diff', `${OWN_FUNDS}/2026-03-31`, `${OWN_FUNDS}/2026-06-30`);
    const having = (aspect: string) =>
      changes.filter((one) => one.also_changed.includes(aspect)).map(({ cell }) => cell);
    expect(perTemplate(having('sql'))).toEqual({ 'C 02.00': 18, 'C 03.00': 3, 'C 07.00': 428 });
    expect(having('adjustment')).toEqual(['C 01.00 r0130 c0010', 'C 01.00 r0200 c0010']);
    // Their SQL is the same, but the loader has none and reports another code version.
    const unknown = changes.filter(({ logic }) => logic === 'unknown').map(({ cell }) => cell);
    expect(perTemplate(unknown)).toEqual({ 'C 01.00': 6 });
    expect(sql.map(({ table }) => table)).toEqual(['corep.intermediate.int_weighted_exposures']);
    expect(sql[0].diff.match(/^[+-].*/gm)).toEqual([
      expect.stringMatching(/^-.*0\.50/),
      expect.stringMatching(/^\+.*0\.40/),
    ]);
  });

  it('10: which cells depend on this source column?', async () => {
    const { bundles } = await ask('impact', 'exposures.csv', '--column', 'facility', '--from', '2026-06-30');
    const selected = (cells: string[]) => cells.map((cell) => ({ cell, role: 'condition' }));
    expect(bundles).toMatchObject([
      { module: 'corep_lr', cells: selected(['C 47.00 r0300 c0010', 'C 47.00 r0340 c0010']), undetermined: [] },
      { module: 'corep_of' },
    ]);
    const { cells, undetermined } = bundles[1];
    expect(cells.map(({ cell }) => cell)).toEqual(expect.arrayContaining(RATIOS));
    expect(cells.filter(({ role }) => role !== 'condition')).toEqual([]);
    expect(perTemplate(cells.map(({ cell }) => cell))).toEqual({ 'C 02.00': 18, 'C 03.00': 3, 'C 07.00': 60 });
    // The column chooses between two rows of the long mart, so even their unconverted amounts may depend on it.
    expect(undetermined).toEqual(expect.arrayContaining(['C 07.00.a r0070 c0010', 'C 07.00.a r0080 c0010']));
    expect(perTemplate(undetermined)).toEqual({ 'C 07.00': 15 });
  });

  it('11: which filings did this feed go into?', async () => {
    const { bundles, bundles_searched } = await ask('impact', 'raw.capital_instruments', '--entity', BANK);
    expect(bundles_searched).toBe(8);
    expect(bundles.map((one) => [one.module, one.reference_date, one.version, one.current, one.cells.length])).toEqual([
      ['corep_lr', '2026-03-31', 1, true, 3],
      ['corep_lr', '2026-06-30', 1, true, 3],
      ['corep_of', '2026-03-31', 1, false, 15],
      ['corep_of', '2026-03-31', 2, false, 15],
      ['corep_of', '2026-03-31', 3, true, 15],
      ['corep_of', '2026-06-30', 1, true, 15],
    ]);
    // The exposure measure takes no amount from capital, but its model is cross-joined to it.
    expect(bundles[0].cells.map(({ role }) => role === 'value')).toEqual([false, true, true]);
    expect(bundles.every(({ within_look_back }) => within_look_back)).toBe(true);
  });
}
