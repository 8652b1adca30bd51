import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, it } from 'vitest';
import { filedFacts } from '../../src/questions/trace/trace.js';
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

/** Runs the real pipeline for one quarter, packages its filings and traces every cell. */
async function quarter(options: BankOptions) {
  const { requests } = await runBankPipeline(scratch(), { cycles: ['2026q1'], ...options });
  const settings = { archive: scratch(), marquez: { url: marquez.url } };
  const [bundles, answers] = [[], new Map()];
  for (const request of requests) {
    const result = await packaged(request, settings);
    bundles.push(result);
    for await (const { cells } of filedFacts(result.bundle))
      answers.set(cells[0], (await result.trace(cells[0])).answer);
  }
  return { bundles, answers };
}

const { bundles, answers } = await quarter({ marquezUrl: marquez.url });

describe(`the example bank's pipeline, with its lineage in Marquez (${marquez.kind})`, () => {
  it('gives complete bundles in which every cell is traced to columns of its source files', () => {
    expect(bundles.flatMap(({ gaps }) => gaps)).toEqual([]);
    expect(answers.size).toBe(16);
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

  it('changes exactly the cells whose trace takes a value from the source column that was changed', async () => {
    const changed = await quarter({ change: { file: '2026q1/exposures.csv', id: 'EX-003', amount: '9000000000' } });
    const moved = [...answers].filter(
      ([cell, { xbrl_fact }]) => changed.answers.get(cell).xbrl_fact.value !== xbrl_fact.value,
    );
    const naming = [...answers].filter(([, { sources }]) =>
      sources.some(({ table, column, role }) => `${table} ${column} ${role}` === 'landing/exposures.csv amount value'),
    );
    expect(moved.map(([cell]) => cell)).toEqual(naming.map(([cell]) => cell));
    expect(moved).toHaveLength(6);
  });
});
