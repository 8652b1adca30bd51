import { asObjects, asText, type JsonObject } from './json.js';
import type { DatasetName } from './trace-path.js';

/** The quality assertions that one OpenLineage event makes about one dataset. */
export interface AssertionEvent {
  runId: string;
  job: string;
  /** An instant as `toInstant` gives it. */
  time: string;
  dataset: DatasetName;
  /** A screened `dataQualityAssertions` facet. */
  facet: JsonObject;
  member: string;
}

const LABELS = new Set(['assertion', 'name', 'column', 'severity']);
const ENVELOPE = new Set(['_producer', '_schemaURL']);
const NUMBER = /^-?\d{1,30}(\.\d{1,30})?$/;

function isNumeric(value: unknown): boolean {
  return (typeof value === 'string' || typeof value === 'number') && NUMBER.test(String(value));
}

function mayKeep(assertion: JsonObject, key: string): boolean {
  const value = assertion[key];
  if (LABELS.has(key)) return typeof value === 'string';
  if (key === 'success') return typeof value === 'boolean';
  if (key === 'expected') return isNumeric(value);
  if (key !== 'actual' || !isNumeric(value)) return false;
  // An observed minimum or maximum is one row's value, so only counts stay. dbt expects 0 failing rows.
  const kind = (asText(assertion.assertion) ?? '').toLowerCase().split(/[^a-z]+/);
  if (kind.some((word) => /^(min|max|minimum|maximum|median|quantile)$/.test(word))) return false;
  const isCount = kind.some((word) => /^(count|null|unique)$/.test(word)) || String(assertion.expected) === '0';
  return isCount && /^\d+$/.test(String(value));
}

/** What may be stored of a `dataQualityAssertions` facet. `removed` holds paths inside the facet, never content. */
export function screenAssertionsFacet(facet: JsonObject): { facet: JsonObject; removed: string[] } {
  const removed = new Set<string>();
  const pick = (from: JsonObject, place: string, allowed: (key: string) => boolean): JsonObject => {
    const entries = Object.entries(from).filter(([, value]) => value !== null);
    for (const [key] of entries) if (!allowed(key)) removed.add(place + (/^\w{1,40}$/.test(key) ? key : '*'));
    return Object.fromEntries(entries.filter(([key]) => allowed(key)));
  };
  const envelope = pick(facet, '', (key) => key === 'assertions' || (ENVELOPE.has(key) && !!asText(facet[key])));
  const assertions = asObjects(facet.assertions).map((one) => pick(one, 'assertions[].', (key) => mayKeep(one, key)));
  return { facet: { ...envelope, assertions }, removed: [...removed].sort() };
}
