import { asText, type JsonObject } from '../base/json.js';
import { depending, fields, flag, list, nothing, numeric, only, type Rule, text } from './allow-list.js';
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

const count = only(
  (value) => (typeof value === 'string' || typeof value === 'number') && /^\d{1,30}$/.test(String(value)),
);

function assertion(actual: Rule): Rule {
  return fields({
    assertion: text,
    name: text,
    column: text,
    severity: text,
    success: flag,
    expected: numeric,
    actual,
  });
}

const WITH_COUNT = assertion(count);
const WITHOUT_VALUE = assertion(nothing);

/** An observed minimum or maximum is one row's value, so only counts stay. dbt expects 0 failing rows. */
function observesCount({ assertion: kind, expected }: JsonObject): boolean {
  const words = (asText(kind) ?? '').toLowerCase().split(/[^a-z]+/);
  if (words.some((word) => /^(min|max|minimum|maximum|median|quantile)$/.test(word))) return false;
  return words.some((word) => /^(count|null|unique)$/.test(word)) || expected === 0 || expected === '0';
}

/** What may be stored of a `dataQualityAssertions` facet. */
export const ASSERTIONS_FACET = fields({
  _producer: text,
  _schemaURL: text,
  assertions: list(depending((one) => (observesCount(one) ? WITH_COUNT : WITHOUT_VALUE))),
});
