import { toInstant } from '../../../../src/base/time.js';
import { screenEvent } from '../../../../src/evidence/lineage/events.js';
import type { LineageQuestion } from '../../../../src/evidence/lineage/question.js';
import { resolveLineage } from '../../../../src/evidence/lineage/resolve.js';
import { eventsUsed, feedingRuns, pipelineJob } from '../../../../src/evidence/lineage/scope.js';
import { loadSqlParser } from '../../../../src/evidence/lineage/sql/parser.js';
import { ColumnTracer } from '../../../../src/evidence/lineage/trace-column.js';
import { minute, runId } from '../../../support/pipeline-events.js';

export const QUESTION: LineageQuestion = {
  runId: runId('file'),
  filingName: 'filing.zip',
  submittedAt: toInstant(minute(50)),
  marts: ['mart.totals'],
  origins: [],
  hops: [],
  relations: [],
  parseSql: await loadSqlParser(),
};

export const screened = (events: unknown[]) => events.flatMap((event) => screenEvent(event, new Set()) ?? []);

/** Everything that is said about the mart column `total`, and short forms of it to assert on. */
export function traced(
  events: unknown[],
  changes: Partial<LineageQuestion> = {},
  column = 'total',
  rows?: Parameters<ColumnTracer['trace']>[2],
) {
  const question = { ...QUESTION, ...changes };
  const lineage = resolveLineage(screened(events), question);
  const trace = new ColumnTracer(lineage, 'data/sources/mapping/mapping.yaml').trace(question.marts[0], column, rows);
  const { lineage_chain: chain, sources, lineage_status: status } = trace.lineage;
  const codes = (notices) => notices.map(({ code, subject }) => `${code} ${subject}`);
  return {
    said: {
      ...trace.lineage,
      jobs: feedingRuns(lineage).map(pipelineJob),
      gaps: [...lineage.anchor.gaps, ...trace.gaps],
      findings: trace.findings,
    },
    status,
    chain,
    path: trace.path,
    jobs: [...new Set(chain.map(({ job }) => job))],
    sources: sources.map(({ table, column: name, role }) => `${table} ${name} ${role}`),
    gaps: codes([...lineage.anchor.gaps, ...trace.gaps]),
    findings: codes(trace.findings),
    used: eventsUsed(lineage).map(({ body }) => body),
  };
}
