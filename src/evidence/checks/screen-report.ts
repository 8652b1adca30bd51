import { EvidenceError } from '../../base/errors.js';
import { asObject, compareText, type JsonObject, jsonBytes } from '../../base/json.js';
import type { InputFile, Screened } from '../../base/source-file.js';
import { decodeText } from '../../base/text.js';
import type { Rule } from '../allow-list.js';
import { DBT_CATALOG, DBT_FRESHNESS, DBT_RESULTS, dbtManifest } from '../dbt/allow-list.js';
import { parsedOnce } from '../stored-sources.js';
import { arelleLog } from './arelle-allow-list.js';
import { isTextLog, logOfText } from './arelle-text.js';
import { isXmlLog, logsOfXml } from './arelle-xml.js';
import { GX_DOCUMENT } from './gx-allow-list.js';
import { notAReport, type ReportForm, recognise } from './report-form.js';

export interface ReportScreening {
  filingName: string;
  /** What may be stored of a model's SQL: the same as of a lineage event's. */
  sql: Rule;
}

/** What may be stored of a validation report: JSON in the tool's own layout, holding only allow-listed fields. */
export function screenReport(file: InputFile, { filingName, sql }: ReportScreening): Screened {
  const allowed: Record<ReportForm, Rule> = {
    arelle: arelleLog(filingName),
    gx: GX_DOCUMENT,
    dbt_results: DBT_RESULTS,
    dbt_freshness: DBT_FRESHNESS,
    dbt_manifest: dbtManifest(sql),
    dbt_catalog: DBT_CATALOG,
  };
  const removed = new Set<string>();
  const documents = readDocuments(file, removed).map(({ kind, body }) => ({
    kind,
    body: asObject(allowed[kind](body, '', removed)),
  }));
  const bodies = documents.map(({ body }) => body);
  const bytes = jsonBytes(bodies.length === 1 ? bodies[0] : bodies);
  // Collecting the lineage needs dbt's documents next.
  parsedOnce({ bytes }, () => documents);
  return { bytes, extension: 'json', removed: [...removed].sort(compareText) };
}

function readDocuments({ name, bytes }: InputFile, removed: Set<string>): { kind: ReportForm; body: JsonObject }[] {
  const refuse = (why: string) => new EvidenceError('INPUT_UNREADABLE', `${name} ${why}`);
  const text = decodeText(bytes).trimEnd();
  const head = text.trimStart().slice(0, 2000);
  if (!head)
    throw refuse('is empty, which shows nothing. Supply the report of a finished run; run Arelle at level info.');
  if (isXmlLog(head)) return logsOfXml(name, text, removed).map((body) => ({ kind: 'arelle', body }));
  if (head.startsWith('<') && /<!doctype html|<html/i.test(head)) {
    throw refuse(
      "is an HTML page. Great Expectations' Data Docs hold row values and cannot be screened: supply the JSON " +
        'validation result, or list the page under `attachments` to store it unscreened.',
    );
  }
  if (/^(?:\{|\[\s*\{)/.test(head)) return recognise(name, text);
  if (isTextLog(text)) return [{ kind: 'arelle', body: logOfText(text, removed) }];
  throw notAReport(name);
}
