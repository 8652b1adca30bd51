import { distinct } from '../../base/collections.js';

/** What the places that were cut are called. The first pattern that fits a place names it. */
const WORDS: [RegExp, string][] = [
  [/^answer\.runs\[\]\.sql/, 'each run’s whole SQL'],
  [/^answer\.runs/, 'the other tables that the runs read and wrote'],
  [/^answer\.(lineage_chain|sources|quality_evidence\.uncovered)/, 'SQL and columns that may serve only other cells'],
  [/^answer\.run_log/, 'control totals and other details of the run log'],
  [/^answer\.recomputation\.bridge/, 'all or part of the way from the source rows'],
  [/^answer\.quality_evidence\.other_column_exceptions/, 'checks that did not pass on columns outside the path'],
  [/^answer\.(quality_evidence|validator_messages)/, 'what checks observed, and their details about other cells'],
  [/^answer\.security_controls/, 'access policies and the classification of personal data'],
  [/^answer\.business_definition\.(related_terms|candidates)/, 'related glossary terms'],
  [/^answer\.adjustments\.entries$/, 'adjustments that were entered for another cell, or may have been'],
  [/^answer\.reconciliations/, 'reconciliations, or parts of them, that would show another cell'],
  [/^(gaps|findings)/, 'the wording of some gaps and findings'],
  [/\.(reason|text|hint|assumptions\[\])$/, 'text that quotes another cell'],
];

/** A place that has no words is shown as it is stored. */
export function withheldWords(places: readonly string[]): string[] {
  return distinct(places.map((place) => WORDS.find(([pattern]) => pattern.test(place))?.[1] ?? place));
}
