import { EvidenceError } from '../../base/errors.js';
import { compareText, type JsonObject, jsonBytes } from '../../base/json.js';
import type { InputFile, Screened } from '../../base/source-file.js';
import { decodeText } from '../../base/text.js';
import type { Rule } from '../allow-list.js';
import { DBT_CATALOG, DBT_FRESHNESS, DBT_RESULTS, dbtManifest } from '../dbt/allow-list.js';
import { arelleLog } from './arelle-allow-list.js';
import { isTextLog, logOfText } from './arelle-text.js';
import { isXmlLog, logsOfXml } from './arelle-xml.js';
import { GX_DOCUMENT } from './gx-allow-list.js';
import { notAReport, type ReportKind, recognise } from './report-kind.js';

export interface ReportScreening {
  filingName: string;
  /** What may be stored of a model's SQL: the same as of a lineage event's. */
  sql: Rule;
}

/** What may be stored of a validation report: JSON in the tool's own layout, holding only allow-listed fields. */
export function screenReport(file: InputFile, { filingName, sql }: ReportScreening): Screened {
  const allowed: Record<ReportKind, Rule> = {
    arelle: arelleLog(filingName),
    gx: GX_DOCUMENT,
    dbt_results: DBT_RESULTS,
    dbt_freshness: DBT_FRESHNESS,
    dbt_manifest: dbtManifest(sql),
    dbt_catalog: DBT_CATALOG,
  };
  const removed = new Set<string>();
  const kept = readDocuments(file, removed).map(({ kind, body }) => allowed[kind](body, '', removed));
  return {
    bytes: jsonBytes(kept.length === 1 ? kept[0] : kept),
    extension: 'json',
    removed: [...removed].sort(compareText),
  };
}

function readDocuments({ name, bytes }: InputFile, removed: Set<string>): { kind: ReportKind; body: JsonObject }[] {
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
