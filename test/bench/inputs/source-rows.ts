import { createWriteStream, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ensureKeyFile } from '../../../src/adapters/key-file.js';
import { packageRequest } from '../../../src/wiring/submissions.js';

const BANK = join(import.meta.dirname, '../../../examples/bank');
const REQUEST = join(BANK, 'recordings/2026q2/corep_of');

export const SOURCE_ROWS = Number(process.env.COREP_EVIDENCE_SOURCE_ROWS ?? 10_000_000);

/** The example bank's exposures, each cut into equal parts, so that every filed figure stays what it was. */
function* exposures(): Iterable<string> {
  const [header, ...rows] = readFileSync(join(BANK, 'sources/2026q2/exposures.csv'), 'utf8').trim().split('\n');
  const parts = Math.ceil(SOURCE_ROWS / rows.length);
  const amount = (cents: number) => (cents / 100).toFixed(2);
  yield `${header}\n`;
  for (const row of rows) {
    const [id, ...others] = row.split(',');
    const cents = Math.round(Number(others.pop()) * 100);
    const each = Math.trunc(cents / parts);
    for (let from = 0; from < parts; from += 10_000) {
      const line = (at: number) => `${id}-${at},${others},${amount(at === 0 ? cents - each * (parts - 1) : each)}\n`;
      yield Array.from({ length: Math.min(10_000, parts - from) }, (_, at) => line(from + at)).join('');
    }
  }
}

/** The example bank's own funds, sealed with that many exposures. */
export async function bundleOfManyRows(parent: string) {
  const folder = join(parent, 'source-rows');
  mkdirSync(folder, { recursive: true });
  await pipeline(exposures(), createWriteStream(join(folder, 'exposures.csv')));
  const { filing, mapping, lineage, source_data, submitted_at } = JSON.parse(
    readFileSync(join(REQUEST, 'request.json'), 'utf8'),
  );
  const request = {
    submission_id: 'many-rows',
    submitted_at,
    filing: join(REQUEST, filing),
    taxonomy: join(BANK, 'taxonomy'),
    mapping: join(REQUEST, mapping),
    validation: join(REQUEST, '../dbt'),
    lineage: { ...lineage, events: join(REQUEST, lineage.events[0]) },
    source_data: source_data.map((one) => ({
      ...one,
      file: one.table === 'raw.exposures' ? 'exposures.csv' : join(REQUEST, one.file),
    })),
  };
  writeFileSync(join(folder, 'request.json'), JSON.stringify(request));
  const settings = {
    archive: join(folder, 'archive'),
    annex: join(folder, 'annex'),
    signingKey: (await ensureKeyFile(folder)).path,
  };
  const { location } = await packageRequest(join(folder, 'request.json'), settings);
  return { folder, location, annex: settings.annex };
}
