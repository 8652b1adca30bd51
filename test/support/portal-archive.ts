import { join } from 'node:path';
import { extractCells } from '../../src/index.js';
import { packageRequest } from '../../src/wiring/submissions.js';
import { pipeline, runId, STAGE } from './pipeline-events.js';
import { scratch } from './scratch.js';
import { KEY } from './sealing.js';
import { DATE, ENTITY, filledFiling, syntheticTable, writeTaxonomy, xmlChunks } from './synthetic-filing.js';

export const OTHER_ENTITY = 'OTHERLEI123456789012.IND';
export const MARCH = `${ENTITY}/corep_syn/2026-03-31`;
export const JUNE = `${ENTITY}/corep_syn/2026-06-30`;
export const OTHER = `${OTHER_ENTITY}/corep_syn/2026-03-31`;
export const CELL = 'C 01.00 r0010 c0010';
export const OPEN_CELL = 'C 28.00 c0010';

/** Markup that leaves a `mark` element in a page that fails to escape it. It can be part of a file's name. */
export const markup = (place: string) => `"'><mark id=${place}>&amp;`;

const TABLES = [syntheticTable('C_01.00', { rows: 120 }), syntheticTable('C_28.00', { rows: 'open', first: 500 })];

interface Filed {
  entity?: string;
  date?: string;
  /** Changes the first figure and the SQL. */
  revised?: boolean;
  source?: string;
}

function requestOf({ entity = ENTITY, date = DATE, revised = false, source = 'db.raw.loans' }: Filed): string {
  const xml = [...xmlChunks(filledFiling(TABLES, 3))].join('').replaceAll(ENTITY, entity).replaceAll(DATE, date);
  const sql = `select amount, kind from ${source} where kind <> '${revised ? 'b' : 'a'}' -- \n and "${markup('sql').slice(1)}" is null`;
  const events = pipeline({
    ...STAGE,
    reads: [source],
    columns: undefined,
    sql: `create table db.stg.loans as ${sql}`,
  });
  const mart = { source_table: 'mart.totals', source_column: 'total' };
  const filing = `filing ${markup('file')}.xbrl`;
  const folder = scratch({
    [filing]: (revised ? xml.replace('>1001<', '>2002<') : xml).replaceAll(
      '>CP3<',
      `>CP3 ${markup('key').replaceAll('&', '&amp;').replaceAll('<', '&lt;')}<`,
    ),
    'events.jsonl': events.map((event) => JSON.stringify(event)).join('\n'),
    'mapping.yaml': JSON.stringify({
      mappings: [
        { cell: CELL, ...mart, label: `Own funds ${markup('label')}` },
        { cell: 'C 28.00 *', ...mart },
      ],
    }),
    'request.json': JSON.stringify({
      submission_id: revised ? 'second' : 'first',
      submitted_at: revised ? '2026-09-02T09:00:00Z' : '2026-09-01T09:00:00Z',
      reason: revised ? `Audited profit ${markup('reason')}` : undefined,
      filing,
      taxonomy: ['taxonomy'],
      mapping: 'mapping.yaml',
      lineage: { run_id: runId('file'), events: ['events.jsonl'] },
    }),
  });
  writeTaxonomy(join(folder, 'taxonomy'), TABLES);
  return join(folder, 'request.json');
}

export function file(archive: string, filed: Filed) {
  return packageRequest(requestOf(filed), { archive, signingKey: KEY.path });
}

function extractOf(archive: string, bundle: string) {
  const folder = scratch({ 'letter.txt': 'Dear Sir or Madam' });
  const sent = { attach: [join(folder, 'letter.txt')], recipient: `The supervisor ${markup('recipient')}` };
  return extractCells(bundle, [CELL], { archive, signingKey: KEY.path, output: join(folder, 'extract.zip'), ...sent });
}

/** Two entities: one with a resubmission and a later date, and one with a source table of its own. Each filing has an extract. */
export async function portalArchive(archive = scratch()) {
  const first = await file(archive, {});
  const second = await file(archive, { revised: true });
  const june = await file(archive, { date: '2026-06-30' });
  const other = await file(archive, { entity: OTHER_ENTITY, source: 'db.raw.loans_abroad' });
  const extracts = [];
  for (const { bundle_id } of [second, june, other]) extracts.push(await extractOf(archive, bundle_id));
  return { archive, first, second, june, other, extracts };
}

export const GRANTS = [
  { group: 'reporting', entities: ['*'], expires: 'never' },
  { group: 'audit', entities: [ENTITY], from: '2026-01-01', to: '2026-03-31', expires: '2999-12-31' },
  { group: 'subsidiary', entities: [OTHER_ENTITY], expires: 'never' },
  { group: 'former-audit', entities: ['*'], expires: '2020-12-31' },
  { subject: 'confidential', entities: [ENTITY], from: '2026-04-01', expires: 'never' },
];
