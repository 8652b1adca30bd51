import { asObjects, asText, compareText, type JsonObject } from '../../base/json.js';
import type { CheckOutcome } from '../../format/generated/types.js';
import type { AssertionEvent } from '../assertion-event.js';
import { type DatasetName, datasetKey } from '../trace-path.js';
import { asFigure, type ReadCheck, type ReadReport, readCheck } from './read-report.js';

export interface AssertionReport extends ReadReport {
  dataset: DatasetName;
}

function assertionOutcome({ success, severity }: JsonObject): CheckOutcome {
  if (typeof success !== 'boolean') return 'errored';
  if (success) return 'passed';
  return /^warn/i.test(asText(severity) ?? '') ? 'warned' : 'failed';
}

function checkOf(assertion: JsonObject, { dataset, time }: AssertionEvent): ReadCheck {
  const testType = asText(assertion.assertion) ?? null;
  const name = asText(assertion.name) ?? testType ?? 'unnamed assertion';
  const column = asText(assertion.column);
  const expected = asFigure(assertion.expected);
  return readCheck({
    name,
    scope: column ? 'column' : 'table',
    targets: [[dataset.table]],
    columns: column ? [column] : [],
    outcome: assertionOutcome(assertion),
    time,
    testType,
    aliases: column ? [`${name}:${column}`] : [],
    threshold: expected && `expected ${expected}`,
    observed: asFigure(assertion.actual),
  });
}

/** One report for each run and dataset. A run repeats its facet from event to event, and the last word counts. */
export function readAssertions(events: readonly AssertionEvent[]): AssertionReport[] {
  const keyOf = (event: AssertionEvent) => `${event.runId}\0${datasetKey(event.dataset)}`;
  const ordered = [...events].sort((a, b) => compareText(a.time, b.time) || compareText(keyOf(a), keyOf(b)));
  const runs = new Map<string, { last: AssertionEvent; checks: Map<string, ReadCheck> }>();
  for (const event of ordered) {
    const checks = runs.get(keyOf(event))?.checks ?? new Map<string, ReadCheck>();
    runs.set(keyOf(event), { last: event, checks });
    const seen = new Map<string, number>();
    for (const check of asObjects(event.facet.assertions).map((assertion) => checkOf(assertion, event))) {
      const identity = [check.name, ...check.columns].join('\0');
      seen.set(identity, (seen.get(identity) ?? 0) + 1);
      checks.set(`${identity}\0${seen.get(identity)}`, check);
    }
  }
  return [...runs.values()].map(({ last, checks }) => ({
    name: last.job,
    member: last.member,
    tool: 'openlineage',
    toolVersion: null,
    subject: `run ${last.runId}`,
    time: last.time,
    periods: [],
    checks: [...checks.values()],
    notes: [],
    doubt: null,
    gaps: [],
    dataset: last.dataset,
  }));
}
