import { join } from 'node:path';
import { pipeline, type TestRun } from '../../support/pipeline-events.js';
import { filledFiling, type SyntheticTable, syntheticTable } from '../../support/synthetic-filing.js';
import { type Format, filingName, type Submission, type SubmissionContent, writeSubmission } from './submission.js';

/** Ten templates of 100 cells, and two of 25 columns with as many open rows as it takes. */
export const TABLES = [
  ...Array.from({ length: 10 }, (_, at) =>
    syntheticTable(`C_${10 + at}.00`, { rows: 25, columns: 4, first: 1 + at * 100 }),
  ),
  ...[0, 1].map((at) => syntheticTable(`C_${28 + at}.00`, { rows: 'open', columns: 25, first: 1001 + at * 25 })),
];

const martOf = ({ stem }: SyntheticTable) => `db.mart.${stem.replace('.', '')}`;

function martRun(table: SyntheticTable, at: number): TestRun {
  const inputs = ['db.stg.loans amount AGGREGATION', 'db.stg.loans kind FILTER'];
  const columns = Object.fromEntries(table.cells.map(({ datapoint }) => [datapoint, inputs]));
  return { name: table.stem, at: 25 + at, reads: ['db.stg.loans'], writes: martOf(table), columns };
}

/** Each cell has its own mapping entry and mart column. Amounts are random, so that they compress as badly as real ones. */
export function largeContent(format: Format, facts: number, tables = TABLES): SubmissionContent {
  const [fixed, open] = [0, 1].map((keys) =>
    tables.flatMap((table) => (table.keys.length === keys ? table.cells : [])),
  );
  const filled = filledFiling(tables, (facts - fixed.length) / open.length);
  let seed = 1;
  function* withAmounts(table: SyntheticTable) {
    for (const fact of filled.facts(table)) {
      seed = (seed * 48_271) % 2_147_483_647;
      yield { ...fact, value: (seed / 100).toFixed(2) };
    }
  }
  const file = { name: 'file', at: 40, reads: tables.map(martOf), writes: `out/${filingName(format)}` };
  return {
    filing: { tables, facts: withAmounts },
    facts,
    mappings: tables.flatMap((table) =>
      table.cells.map(({ name, datapoint }) => ({ cell: name, source_table: martOf(table), source_column: datapoint })),
    ),
    events: pipeline(...tables.map(martRun), file),
  };
}

const written = new Map<string, Submission>();

/** Written once, however many rows ask for it. */
export async function largeSubmission(parent: string, format: Format, facts: number): Promise<Submission> {
  const folder = join(parent, `${format}-${facts}`);
  const submission = written.get(folder) ?? (await writeSubmission(folder, format, largeContent(format, facts)));
  written.set(folder, submission);
  return submission;
}
