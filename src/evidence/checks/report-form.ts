import { EvidenceError } from '../../base/errors.js';
import { asObject, asText, isObject, type JsonObject } from '../../base/json.js';
import { parseDocuments } from '../../base/json-documents.js';
import type { SourceFile } from '../../base/source-file.js';
import { parsedOnce } from '../stored-sources.js';

export type ReportForm = 'arelle' | 'gx' | 'dbt_results' | 'dbt_freshness' | 'dbt_manifest' | 'dbt_catalog';

export interface ReportDocument {
  kind: ReportForm;
  body: JsonObject;
  name: string;
  member: string;
}

const DBT_KINDS = new Map<string, [ReportForm, (body: JsonObject) => boolean]>([
  ['run-results', ['dbt_results', (body) => Array.isArray(body.results)]],
  ['sources', ['dbt_freshness', (body) => Array.isArray(body.results)]],
  ['manifest', ['dbt_manifest', (body) => isObject(body.nodes)]],
  ['catalog', ['dbt_catalog', (body) => isObject(body.nodes)]],
]);

export function reportFormOf(body: JsonObject): ReportForm | undefined {
  const schema = asText(asObject(body.metadata).dbt_schema_version);
  if (schema) {
    const [kind, isWhole] = DBT_KINDS.get(schema.split('/').at(-2) ?? '') ?? [];
    return isWhole?.(body) ? kind : undefined;
  }
  if (Array.isArray(body.log)) return 'arelle';
  if (isObject(body.run_results) || Array.isArray(body.validation_results)) return 'gx';
  // Great Expectations run from source has no version, so only the shape tells.
  const counted = 'evaluated_expectations' in asObject(body.statistics);
  return Array.isArray(body.results) && counted ? 'gx' : undefined;
}

export function notAReport(name: string): EvidenceError {
  return new EvidenceError(
    'INPUT_UNREADABLE',
    `${name} is not an Arelle log, a Great Expectations validation result, or dbt's run_results.json, sources.json, ` +
      'manifest.json or catalog.json. Take it out of `validation`, or list it under `attachments` to store it unscreened.',
  );
}

/** The documents of a JSON file, each told apart by its content. */
export function recognise(name: string, json: string): { kind: ReportForm; body: JsonObject }[] {
  const documents = parseDocuments(name, json).map(asObject);
  if (documents.length === 0) throw notAReport(name);
  return documents.map((body) => {
    const kind = reportFormOf(body);
    if (!kind) throw notAReport(name);
    return { kind, body };
  });
}

/** Reads what `screenReport` stored. */
export function documentsOf({ name, bytes, member }: SourceFile): ReportDocument[] {
  const documents = parsedOnce({ bytes }, () => recognise(name, bytes.toString('utf8')));
  return documents.map((document) => ({ ...document, name, member }));
}
