import { toInstant } from '../../../../src/base/time.js';
import { traced } from './resolving.js';

/** A pipeline's events, the mart column, and its true value sources as `table:column`. */
export interface Case {
  name: string;
  mart: { table: string; column: string };
  origins: string[];
  value_sources: string[];
  events: unknown[];
}

/** `right` names exactly the true sources, `hedged` adds only possible ones, and `partial` does not say traced. */
export function judged({ mart, origins, value_sources: truth, events }: Case) {
  const question = { runId: undefined, marts: [mart.table], origins, submittedAt: toInstant('2026-05-11T09:30:00Z') };
  const result = traced(events, question, mart.column);
  const values = result.said.sources.filter(({ role }) => role === 'value');
  const is = ({ table, column }, wanted: string) =>
    /(^|[./])$/.test(`${table}:${column}`.toLowerCase().replace(new RegExp(`${wanted}$`, 'i'), ''));
  const further = values.filter((source) => !truth.some((wanted) => is(source, wanted)));
  const sound =
    truth.every((wanted) => values.some((source) => is(source, wanted))) && further.every(({ possible }) => possible);
  const whenTraced = further.length > 0 ? 'hedged' : 'right';
  const verdict = result.status !== 'traced' ? 'partial' : sound ? whenTraced : 'wrong';
  return { ...result, verdict, fromStored: traced(result.used, question, mart.column).said };
}
