// What dbt-core 1.11 and dbt-ol 1.54 wrote for a project with a wide and a long mart: a build, then a rerun of one model.

import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from './scratch.js';
import { DATE, filledFiling, RELEASE, syntheticTable, taxonomyTexts, xmlChunks } from './synthetic-filing.js';

const FIXTURE = join(import.meta.dirname, '../fixtures/dbt-project');

/** What the project filed: 63 cells, which only the EBA's taxonomy places. */
export const REAL_FILING = readdirSync(FIXTURE).find((name) => name.endsWith('.zip'));
/** A stand-in for it, with two cells of the wide mart and four of the long one. */
export const FILING = REAL_FILING.replace('.zip', '.xbrl');
const TABLES = [syntheticTable('C_01.00', { rows: 2 }), syntheticTable('C_02.00.a', { rows: 4, first: 10 })];
const STAND_INS = {
  [FILING]: [...xmlChunks(filledFiling(TABLES))].join('').replaceAll(DATE, '2026-09-30'),
  ...taxonomyTexts(TABLES, `taxonomy/${RELEASE}`),
};

export const WRITER = { system: 'Vendor XBRL writer', version: '7.2', read_at: '2026-12-25T16:38:20Z' };
export const AFTER_RERUN = { ...WRITER, read_at: '2026-12-25T16:44:00Z' };

export const fixtureText = (name: string) => readFileSync(join(FIXTURE, name), 'utf8');

/** One of the project's JSON files, after a change. */
export function edited(name: string, change: (document) => unknown): Record<string, string> {
  const document = JSON.parse(fixtureText(name));
  change(document);
  return { [name]: JSON.stringify(document) };
}

/** A request in a copy of the project. By default its lineage is the build's files and a declared writer. */
export function dbtRequest(changes: object = {}, files: Record<string, string | Buffer> = {}): string {
  const folder = scratch({ ...STAND_INS, ...files });
  cpSync(FIXTURE, folder, { recursive: true, force: false });
  const request = {
    submission_id: 'q3',
    filing: FILING,
    submitted_at: '2026-12-25T16:50:00Z',
    taxonomy: ['taxonomy'],
    mapping: 'mapping.yaml',
    lineage: { dbt: ['build'], produced_by: WRITER },
    ...changes,
  };
  writeFileSync(join(folder, 'request.json'), JSON.stringify(request));
  return join(folder, 'request.json');
}
