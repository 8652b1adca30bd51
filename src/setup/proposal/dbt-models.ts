import { EvidenceError } from '../../base/errors.js';
import { asObject, asText } from '../../base/json.js';
import { requireWithin } from '../../base/limits.js';
import { mayBeSameTable } from '../../base/names.js';
import type { SourceFile } from '../../base/source-file.js';
import { headerKey } from '../../base/tables/headers.js';
import { documentsOf } from '../../evidence/checks/report-form.js';
import { dbtNodesOf } from '../../evidence/dbt/manifest.js';
import { recordedRuns } from '../../evidence/dbt/recorded-runs.js';
import { DBT } from '../../evidence/dbt/source.js';
import type { Inputs } from '../../evidence/input-ports.js';

/** What dbt's files say of the marts. */
export interface DbtModels {
  /** What will keep the files from giving the lineage, a sentence each. */
  notes: string[];
  /** By table and `headerKey` of the column. */
  descriptions: Map<string, Map<string, string>>;
}

async function filesIn(folder: string, inputs: Inputs): Promise<SourceFile[]> {
  const refs = (await inputs.find(folder)).filter(({ name }) => DBT.needs(`/${name}`));
  if (refs.length === 0)
    throw new EvidenceError('INPUT_UNREADABLE', `${folder} holds no manifest.json. Give --dbt dbt's target folder.`);
  const files: SourceFile[] = [];
  for (const ref of refs) {
    requireWithin('evidenceBytes', ref.size, ref.name);
    const { bytes } = DBT.screen({ name: ref.name, bytes: await ref.read() });
    files.push({ name: ref.name, member: ref.location, bytes });
  }
  return files;
}

export async function readDbtModels(folders: readonly string[], tables: string[], inputs: Inputs): Promise<DbtModels> {
  const files: SourceFile[] = [];
  for (const folder of folders) files.push(...(await filesIn(folder, inputs)));
  const { runs, gaps } = recordedRuns(files);
  const manifests = dbtNodesOf(files.flatMap(documentsOf), 'dbt_manifest');
  const notes = gaps.map(({ message, remedy }) => `${message} ${remedy}`);
  const descriptions: DbtModels['descriptions'] = new Map();
  for (const table of folders.length > 0 ? tables : []) {
    const run = runs.find((one) => mayBeSameTable(one.table, table));
    if (!run && gaps.length === 0) notes.push(`dbt's files show no build of ${table}. Name it as dbt does.`);
    const node = manifests.map(({ nodes }) => nodes.get(run?.id ?? '')).find(Boolean);
    const columns = Object.entries(asObject(node?.columns));
    descriptions.set(
      table,
      new Map(columns.map(([name, column]) => [headerKey(name), asText(asObject(column).description) ?? ''])),
    );
  }
  return { notes, descriptions };
}
