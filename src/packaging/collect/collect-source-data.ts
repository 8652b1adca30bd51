import { open, rename, writeFile } from 'node:fs/promises';
import { EvidenceError } from '../../base/errors.js';
import { sha256 as hashOf, sha256OfFile } from '../../base/hash.js';
import { canonicalJson, jsonBytes } from '../../base/json.js';
import type { Annex } from '../../base/recompute-ports.js';
import { UNSEALED } from '../../evidence/evidence-set.js';
import type { InputRef } from '../../evidence/input-ports.js';
import type { ConstantRows } from '../../evidence/lineage/constant-rows.js';
import { currentUpstreamOf } from '../../evidence/lineage/graph.js';
import type { Lineage } from '../../evidence/lineage/resolve.js';
import { queryOf } from '../../evidence/lineage/runs.js';
import { lacksValues } from '../../evidence/lineage/screen-sql.js';
import type { RequestedExport, SourceExport } from '../../format/generated/types.js';
import { conform } from '../../format/schemas.js';
import type { Gathering } from './gathering.js';
import { screenedValue } from './statements.js';
import { exportContent } from './take-tables.js';

const ROLE = 'source_data';

async function formatOf(path: string): Promise<SourceExport['format']> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(4), 0, 4, 0).finally(() => file.close());
  return buffer.toString('latin1') === 'PAR1' ? 'parquet' : 'csv';
}

/** The file is copied first, so that what is hashed is what is kept and recomputed. */
async function takeExport(named: RequestedExport, ref: InputRef, gathering: Gathering, annex: Annex | undefined) {
  const { table, key = [], types = {} } = named;
  const arriving = await gathering.pathFor(`${UNSEALED}/arriving`);
  await ref.copyTo(arriving);
  const sha256 = await sha256OfFile(arriving);
  const path = await gathering.pathFor(`${UNSEALED}/${sha256}`);
  await rename(arriving, path);
  gathering.noteContent(ROLE, exportContent(table, sha256));
  gathering.noteContent(ROLE, canonicalJson({ table, key, types }));

  const format = await formatOf(path);
  const record = screenedValue({ table, name: ref.name, sha256, bytes: ref.size, format, key: [key].flat(), types });
  const bytes = jsonBytes(conform('source-export', record, ref.name));
  gathering.files = gathering.files.filter((file) => file.role !== ROLE || file.table !== table);
  await gathering.store(ROLE, ref.name, { bytes, extension: 'json', removed: ['all rows'] }, sha256, table);
  await annex?.keep(record, path);
}

/** Takes the exports that the request names into the annex, if there is one, and stores a record of each. */
export async function collectSourceData(named: RequestedExport[], gathering: Gathering, annex: Annex | undefined) {
  for (const entry of named) {
    const known = gathering.gaps.length;
    const [ref, second] = await gathering.find(ROLE, [entry.file]);
    await gathering.attempt(ROLE, entry.file, async () => {
      if (second)
        throw new EvidenceError(
          'INPUT_UNREADABLE',
          `${entry.file} stands for several files, and a table's export is one.`,
        );
      if (ref) await takeExport(entry, ref, gathering, annex);
    });
    // A later export of the table closes these gaps, whatever its file is called.
    for (const { gap } of gathering.gaps.slice(known)) gap.subject = entry.table;
  }
}

/** Takes into the annex the SQL of each run that feeds a mart, where screening took only constant rows out of it. */
export async function collectConstantRows(
  rows: ConstantRows,
  lineage: Lineage,
  gathering: Gathering,
  annex: Annex | undefined,
) {
  const marts = [...lineage.marts.values()].flatMap(({ node }) => node ?? []);
  for (const { table, write } of currentUpstreamOf(marts)) {
    const sql = write && rows.get(queryOf(write.run) ?? '');
    if (!write || !sql || lacksValues(sql)) continue;
    const [name, sha256] = [`${table}.sql`, hashOf(sql)];
    const path = await gathering.pathFor(`${UNSEALED}/${sha256}`);
    await writeFile(path, sql);
    const record: SourceExport = {
      table,
      name,
      sha256,
      bytes: Buffer.byteLength(sql),
      format: 'sql',
      run_id: write.run.id,
      key: [],
      types: {},
    };
    await gathering.store(ROLE, name, { bytes: jsonBytes(record), extension: 'json', removed: ['all rows'] }, sha256);
    await gathering.attempt(ROLE, table, async () => annex?.keep(record, path));
  }
}
