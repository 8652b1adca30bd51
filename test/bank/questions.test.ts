import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { bankArchive } from '../support/bank-archive.js';
import { OWN_FUNDS } from '../support/bank-questions.js';
import { cli } from '../support/cli.js';
import { scratch } from '../support/scratch.js';

const { archive } = bankArchive();
const [Q1, Q2] = [`${OWN_FUNDS}/2026-03-31`, `${OWN_FUNDS}/2026-06-30`];
const run = (...args: string[]) => cli([...args, '--archive', archive]);

describe("questions to the example bank's archive", () => {
  it('exits 1 for a table that no bundle knows, and suggests the one that was meant', async () => {
    const { exit, stdout } = await run('impact', 'raw.exposure');
    expect(exit).toBe(1);
    expect(stdout).toMatch(/^Not known: .*does not show that no cell depends on it.*Near it: corep\.raw\.exposures/s);
  });

  it('prints a diff for people', async () => {
    const { stdout } = await run('diff', Q1, Q2);
    expect(stdout).toContain(
      '31,175,450,000 EUR → 31,183,620,000 EUR (+8,170,000)\n  Also changed: runs, sql. Logic changed.',
    );
    expect(stdout).toMatch(
      /Changes of logic\n {2}corep.intermediate.int_weighted_exposures: other SQL\n {4}On the path of \d+ cells: C 02/,
    );
  });

  it('drafts a reply from a superseded version, with its waiver and without the other cells', async () => {
    const output = join(scratch(), 'reply.md');
    const { exit } = await run('reply', `${Q1}@1`, 'C', '02.00', 'r10', 'c10', '--output', output);
    const text = readFileSync(output, 'utf8');
    expect(exit).toBe(0);
    expect(text).toContain('This version is superseded (later versions: 2, 3).');
    expect(text).toMatch(/range of values in the table “exposures” failed.*accepted by credit-risk-data/);
    expect(text).not.toMatch(/C 0[13]\.00|corep_c0[13]00|capital_instruments|ratio\b/);
  });

  it.each([
    [1, true],
    [2, true],
    [3, false],
  ])('tells the supervisor whether version %i was resubmitted', async (version, isReplaced) => {
    const output = join(scratch(), 'reply.md');
    await run('reply', `${Q1}@${version}`, 'C 01.00 r0020 c0010', '--output', output, '--no-cover');
    const [letter] = readFileSync(output, 'utf8').split('# Annex');
    expect(letter.includes('We have since resubmitted that report')).toBe(isReplaced);
    expect(letter).not.toMatch(/corep_|\bmart\b|bundle/);
  });

  it('saves the column lineage as CSV', async () => {
    const output = join(scratch(), 'lineage.csv');
    const { json } = await run('lineage', Q1, '--output', output, '--json');
    expect(json).toEqual({ path: output, rows: readFileSync(output, 'utf8').split('\r\n').length - 2, gaps: [] });
  });
});
