// A dbt project's filings for June, June again with a corrected FX rate, and September, through the command line.

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { schemaProblems } from '../../src/format/schemas.js';
import { cli } from '../support/cli.js';
import { corpus } from '../support/corpus.js';
import { packaged } from '../support/requests.js';
import { scratch } from '../support/scratch.js';

const fixture = (...parts: string[]) => join(import.meta.dirname, '../fixtures', ...parts);
const at = (...parts: string[]) => fixture('quarters', ...parts);
const filingOf = (quarter: string) =>
  at(
    quarter,
    readdirSync(at(quarter)).find((name) => name.endsWith('.zip')),
  );
const TAXONOMY = corpus('taxonomy-packages', 'corep-4.2.zip');

async function started(quarter: string, ...flags: string[]) {
  const cwd = scratch();
  const marts = ['mart.corep_c0100', 'mart.corep_long'].flatMap((mart) => [
    '--mart',
    `${mart}=${at(quarter, `${mart}.csv`)}`,
  ]);
  const { json } = await cli(['init', filingOf(quarter), '--taxonomy', TAXONOMY, ...marts, ...flags, '--json'], {
    cwd,
  });
  expect(schemaProblems('init-result', json)).toEqual([]);
  return { cwd, rules: json.rules.map((rule) => [rule.cell, rule.source_column, rule.cells, rule.cells_explained]) };
}

describe('init', () => {
  it('explains all 63 cells with two rules, which trace them once the writer is declared', async () => {
    const { cwd, rules } = await started('september', '--dbt', fixture('dbt-project/build'));
    expect(rules).toEqual([
      ['C 01.00 *', 'r{row}', 35, 35],
      ['C 02.00 *', 'value', 28, 28],
    ]);
    const request = join(cwd, 'request.yaml');
    const asItStands = await packaged(request);
    expect(asItStands.coverage.cells_mapped).toBe(63);
    expect([...asItStands.gaps, ...asItStands.findings].filter(({ code }) => /^MA(RT|PPING)_/.test(code))).toEqual([]);

    const filledIn = readFileSync(request, 'utf8')
      .replace(/^#( {2}produced_by.*)YYYY[^}]*/m, '$12026-12-25T16:38:20Z')
      .replace(/^#submitted_at.*/m, 'submitted_at: 2026-12-25T16:40:00Z');
    writeFileSync(request, filledIn);
    expect((await cli(['check', 'request.yaml', '--json'], { cwd })).json.coverage.cells_traced).toBe(63);
  });
});

describe('diff', async () => {
  const quarters = ['june', 'june-again', 'september'];
  const sealed = (quarter: string, submitted_at: string, more: object = {}) => {
    const events = quarters.slice(0, quarters.indexOf(quarter) + 1).map((one) => at(one, 'events.jsonl.gz'));
    const request = {
      submission_id: quarter,
      filing: filingOf(quarter),
      submitted_at,
      taxonomy: [TAXONOMY],
      mapping: 'mapping.yaml',
      lineage: { events },
      ...more,
    };
    const mapping = `${readFileSync(fixture('dbt-project/mapping.yaml'), 'utf8')}\norigins: [ref.*]\nhops: [{table: "raw.*", same_columns: true}]\n`;
    return packaged(
      join(scratch({ 'request.json': JSON.stringify(request), 'mapping.yaml': mapping }), 'request.json'),
    );
  };
  const june = await sealed('june', '2026-12-25T16:35:00Z', {
    validation: [at('june/dbt-build'), at('june/dbt-rerun')],
    attachments: [at('june/finrep-reconciliation.csv')],
  });
  const again = await sealed('june-again', '2026-12-25T16:36:30Z');
  const september = await sealed('september', '2026-12-25T16:40:00Z');
  const diff = (before, after, ...flags: string[]) => cli(['diff', before.location, after.location, ...flags]);

  it("counts June's warning once, and lists its attachment", async () => {
    expect(june.findings.filter(({ subject }) => subject.startsWith('relationships'))).toHaveLength(1);
    const { attachments } = JSON.parse(String(await june.bundle.read('data/summary.json')));
    expect(attachments).toMatchObject([{ name: 'finrep-reconciliation.csv' }]);
  });

  it('shows that the resubmission changed data, and no logic', async () => {
    const { json } = await diff(june, again, '--json');
    expect(json.counts).toMatchObject({ changed: 6, same_value: 0, unchanged: 57 });
    expect(json.changes.map(({ logic }) => logic)).toEqual(Array(6).fill('unchanged'));
    expect(json.sql.map(({ kind }) => kind)).toEqual(['incremental_branch']);
  });

  it('shows the conversion factor first, and no change of logic in C 01.00', async () => {
    const { json } = await diff(june, september, '--json');
    expect(schemaProblems('diff', json)).toEqual([]);
    const ownFunds = json.changes.filter(({ cell }) => cell.startsWith('C 01.00'));
    expect(ownFunds.map(({ logic }) => logic)).toEqual(Array(35).fill('unchanged'));
    const { stdout } = await diff(june, september);
    const marked = stdout.split('\n').filter((line) => /^ +[+-] .* as ead$/.test(line));
    expect(marked.map((line) => /0\.\d/.exec(line)[0])).toEqual(['0.5', '0.4']);
    expect(stdout).toMatch(/\n\nChanges of logic\n {2}corep.intermediate.int_exposures_history: other SQL\n/);
    expect(stdout.indexOf('0.4 * e.undrawn')).toBeLessThan(stdout.indexOf('the reference date'));
  });

  it('answers for one cell, and refuses one that was not filed', async () => {
    const { json } = await diff(june, september, '--cell', 'c01.00 r20 c10', '--json');
    expect(json.changes).toMatchObject([{ cell: 'C 01.00 r0020 c0010', logic: 'unchanged' }]);
    expect(json.sql.map(({ kind }) => kind)).toEqual(['reference_date']);
    expect((await diff(june, september, '--cell', 'C 01.00 r0021 c0010')).stderr).toContain('was not filed');
  });
});
