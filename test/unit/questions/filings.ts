import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { MemberSource } from '../../../src/format/stored-answers.js';
import { FILE, INGEST, run, runId, type TestRun } from '../../support/pipeline-events.js';
import { packaged } from '../../support/requests.js';
import { scratch } from '../../support/scratch.js';
import {
  type SyntheticTable,
  syntheticTable,
  writeCsvFiling,
  writeTaxonomy,
  xmlChunks,
} from '../../support/synthetic-filing.js';

export const [TOTAL, COUNT, OTHER] = ['r0010', 'r0020', 'r0030'].map((row) => `C 01.00 ${row} c0010`);
export const EXPOSURE = 'C 28.00 c0010';
export const CLOSED = syntheticTable('C_01.00');
export const OPEN = syntheticTable('C_28.00', { rows: 'open', first: 100 });
const CODES = syntheticTable('C_27.00', { rows: 'open', first: 200, type: 'text' });

/** A cell, its value, and the key of its open row. */
export type Row = [cell: string, value: string, key?: string];
export const ROWS: Row[] = [
  [TOTAL, '1000'],
  [COUNT, '20'],
  [OTHER, '987654321'],
  [EXPOSURE, '500', 'CP1'],
  [EXPOSURE, '700', 'CP2'],
];

export const entry = (cell: string, source_column: string, more: object = {}) => ({
  cell,
  source_table: 'mart.totals',
  source_column,
  ...more,
});
export const MAPPINGS = [entry(TOTAL, 'total', { label: 'Total loans' }), entry(COUNT, 'n'), entry(EXPOSURE, 'total')];

export const martRun = (condition = "kind = 'loan'", table = 'db.raw.loans'): TestRun => ({
  name: 'mart',
  at: 30,
  reads: [table],
  writes: 'db.mart.totals',
  sql: `select sum(amount) as total,\n  count(*) as n\nfrom ${table}\nwhere ${condition}`,
});
export const RUNS = [INGEST, martRun(), FILE];

interface Spec {
  rows?: Row[];
  tables?: SyntheticTable[];
  format?: 'csv' | 'xml';
  taxonomy?: boolean;
  mappings?: object[];
  runs?: TestRun[];
  /** Gives every run another id, as running the pipeline again would. */
  again?: boolean;
  /** Changes the text of an XML filing. */
  edit?: (xml: string) => string;
  request?: object;
  files?: Record<string, string>;
  archive?: string;
}

/** Values that a spreadsheet would round, strip or run. */
export const HOSTILE: Spec = {
  tables: [CLOSED, CODES],
  rows: [
    [TOTAL, '-12345678901234567890.123'],
    [COUNT, '-20'],
    [OTHER, '3'],
    ...['007', '=1+1', 'a;=1+1\n@b, "é"', '-5'].map((text, at): Row => ['C 27.00 c0010', text, `00${at + 1}`]),
  ],
};

/** Packages a small filing whose loans go from a file through one SQL model. `OTHER` is unmapped. */
export async function filed(spec: Spec = {}) {
  const { rows = ROWS, tables = [CLOSED, OPEN], format = 'csv', mappings = MAPPINGS, runs = RUNS } = spec;
  const events = runs.flatMap(run).map((event) => {
    const id = spec.again ? runId(`${event.job.name} again`) : event.run.runId;
    return JSON.stringify({ ...event, run: { ...event.run, runId: id } });
  });
  const request = {
    submission_id: 'first',
    filing: format === 'csv' ? 'filing.zip' : 'filing.xbrl',
    submitted_at: '2026-05-11T09:30:00Z',
    ...(spec.taxonomy === false ? {} : { taxonomy: 'taxonomy' }),
    ...(mappings.length > 0 ? { mapping: 'mapping.json' } : {}),
    ...(runs.length > 0
      ? { lineage: { events: 'events.jsonl', run_id: runId(spec.again ? 'file again' : 'file') } }
      : {}),
    adjustments: 'none',
    ...spec.request,
  };
  const folder = scratch({
    'request.json': JSON.stringify(request),
    'mapping.json': JSON.stringify({ mappings }),
    'events.jsonl': events.join('\n'),
    ...spec.files,
  });
  const facts = (table: SyntheticTable) =>
    rows.flatMap(([name, value, key]) =>
      table.cells.filter((cell) => cell.name === name).map((cell) => ({ cell, value, keys: key ? { qINC: key } : {} })),
    );
  writeTaxonomy(join(folder, 'taxonomy'), tables);
  const xml = [...xmlChunks({ tables, facts })].join('');
  if (format === 'csv') await writeCsvFiling(join(folder, request.filing), { tables, facts });
  else writeFileSync(join(folder, request.filing), spec.edit?.(xml) ?? xml);
  return packaged(join(folder, 'request.json'), spec.archive ? { archive: spec.archive } : {});
}

/** A bundle that notes each member that is read from it. */
export function watched<T extends MemberSource>(bundle: T): T & { reads: string[] } {
  const reads: string[] = [];
  const read = (member: string) => {
    reads.push(member);
    return bundle.read(member);
  };
  return { ...bundle, read, reads };
}
