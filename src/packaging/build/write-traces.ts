import { compareText } from '../../base/json.js';
import type { Run } from '../../evidence/lineage/runs.js';
import { pipelineJob } from '../../evidence/lineage/scope.js';
import type { ColumnTrace } from '../../evidence/lineage/trace-column.js';
import type { MappingEntry } from '../../evidence/mapping/read-mapping.js';
import type {
  LineageStatus,
  TableDependency,
  TraceCommon,
  TraceDependencies,
  TracePack,
  TraceReference,
} from '../../format/generated/types.js';
import { type ColumnAnswer, columnAnswer, unmappedAnswer } from './column-answer.js';
import type { Interpretation } from './interpret.js';
import type { RemarkList } from './notice-list.js';
import { numbered, PART_SIZE, type Payload } from './payload.js';

export interface WrittenTrace {
  reference: TraceReference;
  status: LineageStatus;
  /** Null for the trace of the unmapped facts. */
  column: ColumnTrace | null;
}

export interface WrittenTraces {
  of(entry: MappingEntry | null): WrittenTrace;
  dependencies: TraceDependencies[];
}

const keyOf = (entry: MappingEntry): string => `${entry.table}\0${entry.column}\0${entry.term ?? ''}`;

function dependenciesOf({ path }: ColumnTrace): TableDependency[] {
  return path.tables.map(({ namespace, table, columns, columnsKnown, role }) => ({
    namespace,
    table,
    columns,
    columns_known: columnsKnown,
    role,
  }));
}

/** Fills packs with traces. A run's SQL is stored once in each pack, however many of its traces pass through it. */
class PackWriter {
  private packs = 0;
  private size = 0;
  private pack: TracePack;
  private readonly runs = new Map<Run, number>();
  private readonly payload: Payload;

  constructor(payload: Payload, common: TraceCommon) {
    this.payload = payload;
    this.pack = { common, runs: [], traces: [] };
  }

  async add(id: number, answer: ColumnAnswer): Promise<TraceReference> {
    if (this.size > PART_SIZE) await this.flush();
    for (const run of answer.runs.filter((one) => !this.runs.has(one))) {
      const job = pipelineJob(run);
      this.runs.set(run, this.pack.runs.push(job) - 1);
      this.size += JSON.stringify(job).length;
    }
    const trace = { id, ...answer, runs: answer.runs.flatMap((run) => this.runs.get(run) ?? []) };
    this.pack.traces.push(trace);
    this.size += JSON.stringify(trace).length;
    return { member: numbered('data/traces/pack', this.packs), id };
  }

  async flush(): Promise<void> {
    await this.payload.compact(numbered('data/traces/pack', this.packs++), 'trace-pack', this.pack);
    this.pack = { ...this.pack, runs: [], traces: [] };
    this.size = 0;
    this.runs.clear();
  }
}

/** Writes one trace for each mart column that feeds a filed fact, and one for the unmapped facts. */
export async function writeTraces(
  entries: Iterable<MappingEntry>,
  evidence: Interpretation,
  common: TraceCommon,
  output: { payload: Payload; remarks: RemarkList },
): Promise<WrittenTraces> {
  const writer = new PackWriter(output.payload, common);
  const unmapped: WrittenTrace = {
    reference: await writer.add(0, unmappedAnswer(evidence)),
    status: 'none',
    column: null,
  };
  const dependencies: TraceDependencies[] = [
    { ...unmapped.reference, table: null, column: null, lineage_status: 'none', tables: [] },
  ];
  const written = new Map<string, WrittenTrace>();
  const required = evidence.collection.required_evidence;
  for (const entry of [...entries].sort((a, b) => compareText(keyOf(a), keyOf(b)))) {
    if (written.has(keyOf(entry))) continue;
    const traced = evidence.tracer.trace(entry.table, entry.column);
    // With no lineage at all, one gap says so instead of one for each table.
    const column = evidence.hasLineage ? traced : { ...traced, gaps: [] };
    const answer = columnAnswer(column, entry.term, evidence);
    if (!required.includes('glossary')) answer.gaps = answer.gaps.filter(({ code }) => code !== 'TERM_NOT_LINKED');
    output.remarks.note(answer);
    const reference = await writer.add(dependencies.length, answer);
    const { martTable: table, martColumn } = column.path;
    written.set(keyOf(entry), { reference, status: answer.lineage_status, column });
    dependencies.push({
      ...reference,
      table,
      column: martColumn,
      lineage_status: answer.lineage_status,
      tables: dependenciesOf(column),
    });
  }
  await writer.flush();
  return { of: (entry) => (entry && written.get(keyOf(entry))) ?? unmapped, dependencies };
}
