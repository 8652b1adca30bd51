import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { readEventFile } from '../../src/evidence/lineage/event-files.js';
import { CAPTURES, captureRequest } from '../support/captures.js';
import { corpus } from '../support/corpus.js';
import { caseWith, codes, packaged } from '../support/requests.js';

const [dbt, airflow, spark] = await Promise.all(
  CAPTURES.map((capture) => packaged(captureRequest(capture, { events: corpus('openlineage/events', capture.tool) }))),
);
const sourcesOf = ({ sources }) => sources.map(({ table, column, role }) => `${table} ${column} ${role}`);

it("traces dbt's captured SQL to the seeds that no event lists, and does not call them origins unasked", async () => {
  const { answer, gaps } = await dbt.trace('c0020');
  expect(sourcesOf(answer).filter((source) => source.endsWith('value'))).toEqual([
    'dbt_test.main.raw_orders amount value',
  ]);
  expect(answer.lineage_chain.every(({ basis }) => basis === 'parsed')).toBe(true);
  expect(answer.lineage_status).toBe('partial');
  expect(codes(gaps)).toContain('PRODUCER_UNKNOWN dbt_test.main.raw_orders');
  expect(dbt.findings.map(({ code }) => code)).not.toContain('LINEAGE_DISAGREES');
  // This release's assertions name no column. Those on the two seeds predate the filing's period, so they do not count.
  expect(answer.quality_evidence.table_checks.passed).toHaveLength(8);
  expect(answer.quality_evidence.column_checks.passed).toEqual([]);
});

it("traces Airflow's captured tasks to their files, and stores none of their attributes or code", async () => {
  // No captured run wrote the filing, so it is not known when the mart was read.
  const unanchored = await airflow.trace('c0020');
  expect(unanchored.answer.lineage_status).toBe('partial');
  expect(unanchored.gaps.map(({ code }) => code)).toContain('FILING_RUN_UNKNOWN');

  const produced_by = { system: 'XBRL writer', read_at: '2024-11-26T14:00:00Z' };
  const events = corpus('openlineage/events/airflow');
  const { answer } = await (await packaged(captureRequest(CAPTURES[1], { events, produced_by }))).trace('c0020');
  expect(answer.lineage_status).toBe('traced');
  expect(sourcesOf(answer)).toEqual(['copied.csv a value', 'test.csv a value']);
  expect((await airflow.bundle.read('data/sources/lineage-events.jsonl')).toString()).not.toMatch(
    /"(airflow|sourceCode|documentation|ownership)":/,
  );
});

it("tells values from joins and filters in Spark's captured events", async () => {
  const { answer } = await spark.trace('c0020');
  const roles = answer.lineage_chain[0].inputs.map(
    ({ table, column, role }) => `${table.split('/').at(-1)}.${column} ${role}`,
  );
  expect(roles.filter((role) => role.endsWith('value'))).toEqual(['cll_source2.c value']);
  expect(roles).toContain('cll_source1.a join');
});

it.each(['marquez-fixtures', 'marquez-seed'])('reads every event file of %s', (folder) => {
  for (const name of readdirSync(corpus('openlineage/events', folder))) {
    const { events, gaps } = readEventFile(
      { name, bytes: readFileSync(corpus('openlineage/events', folder, name)) },
      new Set(),
    );
    expect([name, gaps, events.length > 0]).toEqual([name, [], !/dataset_event|job_event/.test(name)]);
  }
});

it("answers the own-funds case with the EBA's own taxonomy files", async () => {
  const result = await packaged(caseWith('own-funds', { taxonomy: corpus('taxonomy') }));
  expect(codes(result.gaps)).toEqual([
    'EVIDENCE_NOT_SUPPLIED validation',
    'EVIDENCE_NOT_SUPPLIED glossary',
    'CELLS_UNMAPPED C 01.00 r0750 c0010',
  ]);
  expect((await result.trace()).answer).toMatchObject({
    xbrl_fact: { value: '4250000000', decimals: '-4' },
    lineage_status: 'traced',
  });
});

it('lets no instrument id, holder name or email of the rows that were checked into any member', async () => {
  const result = await packaged(caseWith('own-funds', { validation: [corpus('checks/gx-*/*')] }));
  expect((await result.json('data/validation-summary.json')).reports.length).toBeGreaterThan(15);
  const rows = readFileSync(corpus('checks/gx-0.18.19/input_bad.csv'), 'utf8').trim().split(/\r?\n/).slice(1);
  const personal = rows
    .map((row) => row.split(','))
    .flatMap((fields) => [fields[0], fields[4], fields[5]])
    .filter(Boolean);
  const text = await result.allText();
  expect(personal.length).toBeGreaterThan(8);
  expect(personal.filter((value) => text.includes(value))).toEqual([]);
});
