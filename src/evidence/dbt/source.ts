import { EvidenceError } from '../../base/errors.js';
import { asObject, compareText, jsonBytes } from '../../base/json.js';
import { parseDocuments } from '../../base/json-documents.js';
import type { InputFile, Screened } from '../../base/source-file.js';
import { decodeText } from '../../base/text.js';
import type { Rule } from '../allow-list.js';
import { type ReportForm, reportFormOf } from '../checks/report-form.js';
import { SQL } from '../lineage/events.js';
import { pathsOf } from '../request-paths.js';
import type { EvidenceSource } from '../source.js';
import { DBT_CATALOG, DBT_RESULTS_OF_RUNS, dbtManifestOfRuns } from './allow-list.js';
import { withHookWrites } from './hooks.js';

const ALLOWED: Partial<Record<ReportForm, Rule>> = {
  dbt_manifest: dbtManifestOfRuns(SQL),
  dbt_results: DBT_RESULTS_OF_RUNS,
  dbt_catalog: DBT_CATALOG,
};

/** Most files of a `target` folder are never needed. A copy may have been renamed, as to `manifest-q3.json`. */
const NEEDED = /\/[^/]*((?<!semantic_)manifest|run_results|catalog)[^/]*\.json$/i;

function screenDbtFile({ name, bytes }: InputFile): Screened {
  const [body = {}, second] = parseDocuments(name, decodeText(bytes)).map(asObject);
  const form = reportFormOf(body);
  const allowed = form && ALLOWED[form];
  if (!allowed || second) {
    const message = `${name} is not dbt's manifest.json, run_results.json or catalog.json. Under lineage.dbt, name dbt's target folder.`;
    throw new EvidenceError('INPUT_UNREADABLE', message);
  }
  const removed = new Set<string>();
  const kept = jsonBytes(allowed(form === 'dbt_manifest' ? withHookWrites(body) : body, '', removed));
  return { bytes: kept, extension: 'json', removed: [...removed].sort(compareText) };
}

/** dbt's own files as a record of what ran. The summary lists them under the lineage. */
export const DBT = {
  files: 'many',
  paths: {
    of: (request) => pathsOf(request.lineage?.dbt),
    replaced: (request, moved) => ({ ...request, lineage: { ...request.lineage, dbt: moved.flat() } }),
  },
  needs: (name) => NEEDED.test(name),
  screen: screenDbtFile,
  read: (files) => files,
} satisfies EvidenceSource;
