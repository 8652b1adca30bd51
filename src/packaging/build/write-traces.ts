import { groupsOf, remembered } from '../../base/collections.js';
import { compareText } from '../../base/json.js';
import type { FactRows } from '../../evidence/lineage/fact-rows.js';
import type { ColumnTrace } from '../../evidence/lineage/trace-column.js';
import type { AppliedEntry } from '../../evidence/mapping/mapping.js';
import type { PathTable } from '../../evidence/trace-path.js';
import type { LineageStatus, TableDependency, TraceCommon, TraceReference } from '../../format/generated/types.js';
import { ImpactIndexer } from '../../format/impact-index.js';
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
  impact: ImpactIndexer;
}

const columnKey = (entry: AppliedEntry): string => `${entry.table}\0${entry.column}\0${entry.term ?? ''}`;

const DEPENDENCIES = new WeakMap<PathTable, TableDependency>();

function newDependency({ namespace, table, columns, columnsKnown, role, possible }: PathTable): TableDependency {
  return { namespace, table, columns, columns_known: columnsKnown, role, possible };
}

const dependencyOn = (path: PathTable): TableDependency => remembered(DEPENDENCIES, path, () => newDependency(path));

function answerOf(trace: ColumnTrace, entry: AppliedEntry, evidence: Interpretation): ColumnAnswer {
  const answer = columnAnswer(trace, entry.term, evidence);
  if (evidence.collection.required_evidence.includes('glossary')) return answer;
  return { ...answer, gaps: answer.gaps.filter(({ code }) => code !== 'TERM_NOT_LINKED') };
}

/** Writes one trace for the facts that keep the same branches of a mart column, and one for the unmapped facts. */
export async function writeTraces(
  entries: ReadonlyMap<AppliedEntry, FactRows>,
  evidence: Interpretation,
  common: TraceCommon,
  output: { payload: Payload; remarks: RemarkList; lineageRemarks: RemarkList },
): Promise<WrittenTraces> {
  const packs = new PackWriter(common);
  const dependencies = new DependencyWriter();
  const impact = new ImpactIndexer();
  const all: WrittenTrace[] = [];

  function add(answer: ColumnAnswer, trace: ColumnTrace | null): WrittenTrace {
    const reference = packs.add(all.length, answer);
    const status = answer.lineage_status;
    const mart = trace && { table: trace.path.martTable, column: trace.path.martColumn };
    const tables = trace?.path.tables.map(dependencyOn) ?? [];
    const { table = null, column = null } = mart ?? {};
    const path = { member: reference.member, id: reference.id, table, column, lineage_status: status, tables };
    dependencies.add(path);
    impact.add(path);
    const written = { reference, status, mart };
    all.push(written);
    return written;
  }

  function addTrace(traced: ColumnTrace, entry: AppliedEntry): WrittenTrace {
    // With no lineage at all, one gap says so instead of one for each table.
    const trace = evidence.hasLineage ? traced : { ...traced, gaps: [] };
    const answer = answerOf(trace, entry, evidence);
    output.remarks.note(answer);
    output.lineageRemarks.note(trace);
    return add(answer, trace);
  }

  const unmapped = add(unmappedAnswer(evidence), null);
  const byEntry = new Map<AppliedEntry | null, WrittenTrace>();
  const byColumn = groupsOf(entries, ([entry]) => columnKey(entry));
  for (const [, ofColumn] of [...byColumn].sort(([a], [b]) => compareText(a, b))) {
    const written = new Map<ColumnTrace, WrittenTrace>();
    for (const [entry, rows] of ofColumn) {
      const trace = evidence.tracer.trace(entry.table, entry.column, rows);
      byEntry.set(
        entry,
        remembered(written, trace, () => addTrace(trace, entry)),
      );
    }
  }
  await packs.write(output.payload);
  await dependencies.write(output.payload);
  return { of: (entry) => byEntry.get(entry) ?? unmapped, all, impact };
}
