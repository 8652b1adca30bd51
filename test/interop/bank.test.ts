import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, it } from 'vitest';
import { filedFacts, traceCell } from '../../src/questions/trace/trace.js';
import { packaged } from '../support/requests.js';
import { scratch } from '../support/scratch.js';
import { type BankOptions, runBankPipeline } from './bank-pipeline.js';
import { startMarquez } from './servers/marquez.js';
import { startPostgres } from './servers/postgres.js';

const postgres = await startPostgres();
const marquez = await startMarquez(postgres);
afterAll(async () => {
  await marquez.stop();
  await postgres.stop();
});

/** Runs the real pipeline for one quarter, packages its filings and traces every fact. */
async function quarter(options: BankOptions) {
  const { requests } = await runBankPipeline(scratch(), { cycles: ['2026q1'], ...options });
  const settings = { archive: scratch(), marquez: { url: marquez.url } };
  const [bundles, answers] = [[], new Map()];
  for (const request of requests) {
    const result = await packaged(request, settings);
    bundles.push(result);
    for await (const { cells, keys } of filedFacts(result.bundle)) {
      const { answer } = await traceCell(result.bundle, { text: cells[0], where: keys });
      answers.set([cells[0], ...Object.values(keys)].join(' '), answer);
    }
  }
  return { bundles, answers };
}

const { bundles, answers } = await quarter({ marquezUrl: marquez.url });

describe(`the example bank's pipeline, with its lineage in Marquez (${marquez.kind})`, () => {
  it('gives complete bundles in which every cell is traced to columns of its source files', () => {
    expect(bundles.flatMap(({ gaps }) => gaps)).toEqual([]);
    expect(answers.size).toBe(467);
    for (const { lineage_status, lineage_chain, sources, mart_source } of answers.values()) {
      expect(lineage_status).toBe('traced');
      expect(mart_source.reconciliation).toMatch(/^(exact|within_precision)$/);
      for (const { job, basis } of lineage_chain) expect(basis).toBe(job.startsWith('ingest.') ? 'emitted' : 'parsed');
      expect(sources).toContainEqual(expect.objectContaining({ origin: 'file', column: 'amount', role: 'value' }));
      for (const { origin, column } of sources)
        expect([origin, column]).toEqual([expect.stringMatching(/^(file|dbt_seed)$/), expect.any(String)]);
    }
  });

  it('has its current dbt, Great Expectations and Arelle reports read', async () => {
    const { filing, reports } = await bundles[0].json('data/validation-summary.json');
    expect(filing.verdict).toBe('passed');
    const verdicts = (tool: string) =>
      reports
        .filter((report) => report.tool === tool)
        .map(({ verdict }) => verdict)
        .sort();
    expect(verdicts('arelle')).toEqual(['passed']);
    expect(verdicts('dbt')).toEqual(['passed', 'passed']);
    expect(verdicts('great_expectations')).toEqual(['failed', 'passed', 'passed', 'passed']);
  });

  it("keeps the counterparties' names out of its bundles", async () => {
    const [header, ...rows] = readFileSync('examples/bank/sources/2026q1/exposures.csv', 'utf8')
      .trim()
      .split('\n')
      .map((line) => line.split(','));
    const names = rows.map((row) => row[header.indexOf('counterparty_name')]);
    const text = await bundles[0].allText();
    expect(names.filter((name) => name && !text.includes(name))).toHaveLength(rows.length);
  });

  it('changes only facts whose trace takes a value from the source column that was changed', async () => {
    const changed = await quarter({ change: { file: '2026q1/exposures.csv', id: 'EX-3079', amount: '9000000000' } });
    const moved = [...answers].filter(
      ([cell, { xbrl_fact }]) => changed.answers.get(cell).xbrl_fact.value !== xbrl_fact.value,
    );
    const naming = [...answers].filter(([, { sources }]) =>
      sources.some(({ table, column, role }) => `${table} ${column} ${role}` === 'landing/exposures.csv amount value'),
    );
    const names = (facts: typeof moved) => facts.map(([name]) => name);
    expect(names(naming)).toEqual(expect.arrayContaining(names(moved)));
    // One exposure counts in some rows of C 02.00 and C 07.00 only. Elsewhere the two lists are the same.
    const isOfAllExposures = (name: string) => !/^C 0[27]\.00/.test(name);
    expect(names(moved).filter(isOfAllExposures)).toEqual(names(naming).filter(isOfAllExposures));
    expect(names(moved).filter(isOfAllExposures)).toHaveLength(5);
    // Its class and the five totals above that; three rows and six columns on two sheets.
    expect(names(moved).filter((name) => name.startsWith('C 02.00'))).toHaveLength(6);
    expect(names(moved).filter((name) => name.startsWith('C 07.00'))).toHaveLength(36);
  });
});
