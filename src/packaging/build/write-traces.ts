import { remembered } from '../../base/collections.js';
import { compareText } from '../../base/json.js';
import type { ColumnTrace } from '../../evidence/lineage/trace-column.js';
import type { AppliedEntry } from '../../evidence/mapping/mapping.js';
import type { LineageStatus, TableDependency, TraceCommon, TraceReference } from '../../format/generated/types.js';
import { type ColumnAnswer, columnAnswer, unmappedAnswer } from './column-answer.js';
import type { Interpretation } from './interpret.js';
import type { RemarkList } from './notice-list.js';
import { DependencyWriter, PackWriter } from './pack-writer.js';
import type { Payload } from './payload.js';

export interface WrittenTrace {
  reference: TraceReference;
  status: LineageStatus;
  /** The mart and its column as the lineage spells them. Null for the trace of the unmapped facts. */
  mart: { table: string; column: string } | null;
}

export interface WrittenTraces {
  of(entry: AppliedEntry | null): WrittenTrace;
  all: WrittenTrace[];
}

const columnKey = (entry: AppliedEntry): string => `${entry.table}\0${entry.column}\0${entry.term ?? ''}`;

/** The trace of the rows of a mart column that an entry maps. */
export function traceOf(entry: AppliedEntry, { tracer, hasLineage }: Interpretation): ColumnTrace {
  const trace = tracer.trace(entry.table, entry.column);
  // With no lineage at all, one gap says so instead of one for each table.
  return hasLineage ? trace : { ...trace, gaps: [] };
}

function dependenciesOf({ path }: ColumnTrace): TableDependency[] {
  return path.tables.map(({ namespace, table, columns, columnsKnown, role, possible }) => ({
    namespace,
    table,
    columns,
    columns_known: columnsKnown,
    role,
    ...(possible && { possible }),
  }));
}

function answerOf(trace: ColumnTrace, entry: AppliedEntry, evidence: Interpretation): ColumnAnswer {
  const answer = columnAnswer(trace, entry.term, evidence);
  if (evidence.collection.required_evidence.includes('glossary')) return answer;
  return { ...answer, gaps: answer.gaps.filter(({ code }) => code !== 'TERM_NOT_LINKED') };
}

/** Writes one trace for each mart column that feeds a filed fact, and one for the unmapped facts. */
export async function writeTraces(
  entries: readonly AppliedEntry[],
  evidence: Interpretation,
  common: TraceCommon,
  output: { payload: Payload; remarks: RemarkList; lineageRemarks: RemarkList },
): Promise<WrittenTraces> {
  const packs = new PackWriter(common);
  const dependencies = new DependencyWriter();
  const all: WrittenTrace[] = [];

  function add(answer: ColumnAnswer, trace: ColumnTrace | null): WrittenTrace {
    const reference = packs.add(all.length, answer);
    const status = answer.lineage_status;
    const mart = trace && { table: trace.path.martTable, column: trace.path.martColumn };
    const tables = trace ? dependenciesOf(trace) : [];
    dependencies.add({ ...reference, table: null, column: null, ...mart, lineage_status: status, tables });
    const written = { reference, status, mart };
    all.push(written);
    return written;
  }

  function addTraceOf(entry: AppliedEntry): WrittenTrace {
    const trace = traceOf(entry, evidence);
    const answer = answerOf(trace, entry, evidence);
    output.remarks.note(answer);
    output.lineageRemarks.note(trace);
    return add(answer, trace);
  }

  const unmapped = add(unmappedAnswer(evidence), null);
  const byColumn = new Map<string, WrittenTrace>();
  const byEntry = new Map<AppliedEntry | null, WrittenTrace>();
  for (const entry of entries.toSorted((a, b) => compareText(columnKey(a), columnKey(b)))) {
    const written = remembered(byColumn, columnKey(entry), () => addTraceOf(entry));
    byEntry.set(entry, written);
  }
  await packs.write(output.payload);
  await dependencies.write(output.payload);
  return { of: (entry) => byEntry.get(entry) ?? unmapped, all };
}
