import { distinct, remembered } from '../../base/collections.js';
import { compareText } from '../../base/json.js';
import type {
  DiffPath,
  DiffSql,
  DiffStep,
  LineageStep,
  PipelineJob,
  TraceReference,
} from '../../format/generated/types.js';
import { BASES, columnName, filtersOf } from '../../format/lineage-wording.js';
import type { StoredAnswers, Trace } from '../../format/stored-answers.js';
import { unifiedDiff } from './unified-diff.js';

/** Null where a bundle lacks the evidence to say. */
export type Differs = boolean | null;

export interface PathChange {
  runs: Differs;
  sql: Differs;
  /** The SQL, or a column's step as an event or the mapping gives it. */
  logic: Differs;
  declared: boolean;
  detail: Omit<DiffPath, 'id' | 'sql'> & { sql: Omit<DiffSql, 'id'>[] };
}

type Aligned = { name: string; before: string[]; after: string[] };

const sorted = (texts: Iterable<string>): string[] => distinct(texts).sort(compareText);
const recordedTwice = ({ before, after }: Aligned): boolean => before.length > 0 && after.length > 0;
const isSame = ({ before, after }: Aligned): boolean => JSON.stringify(before) === JSON.stringify(after);
const differing = (all: Aligned[]): Aligned[] => all.filter((one) => !isSame(one));

/** Each name that either side has, with the distinct texts that each side gives it. */
function aligned(traces: [Trace, Trace], entries: (trace: Trace) => [name: string, text: string | null][]) {
  const names = new Map<string, [string[], string[]]>();
  for (const side of [0, 1] as const) {
    for (const [name, text] of entries(traces[side])) {
      const texts = remembered(names, name, (): [string[], string[]] => [[], []]);
      if (text !== null) texts[side].push(text);
    }
  }
  return [...names].map(([name, [before, after]]) => ({ name, before: sorted(before), after: sorted(after) }));
}

/** By the table written, since a job can be renamed. A run outside the chain, as the filing's is, goes by its job. */
function byTable(traces: [Trace, Trace], text: (run: PipelineJob) => string | null): Aligned[] {
  return aligned(traces, ({ runs, lineage_chain: chain }) =>
    runs.flatMap((run) => {
      const tables = chain.filter(({ run_id }) => run_id === run.run_id).map(({ table }) => table);
      return sorted(tables.length > 0 ? tables : [run.job_name]).map((name): [string, string | null] => [
        name,
        text(run),
      ]);
    }),
  );
}

function stepText(step: LineageStep): string {
  const read = sorted(step.inputs.map((input) => `${columnName(input)} (${input.role})`));
  return [step.transform, ...filtersOf(step), `from ${read.join(', ') || 'no column'}`]
    .flatMap((part) => part?.replace(/\s*\n\s*/g, ' ') ?? [])
    .join('\n');
}

/**
 * Only like is compared with like. Steps that were learned in different ways differ in wording, and so can those that
 * two releases parsed from the same SQL. A step on one side alone follows from a change further down.
 */
function stepChanges(traces: [Trace, Trace], sameSql: ReadonlySet<string>) {
  const keyOf = ({ table, column }: LineageStep): string => JSON.stringify([table, column]);
  const each = (text: (step: LineageStep) => string) =>
    differing(aligned(traces, (trace) => trace.lineage_chain.map((step) => [keyOf(step), text(step)]))).filter(
      recordedTwice,
    );
  const steps = new Map(traces[1].lineage_chain.map((step) => [keyOf(step), step]));
  const unlike = new Set(each(({ basis }) => basis).map(({ name }) => name));
  const changed = each(stepText).flatMap(({ name, before, after }) => {
    const step = steps.get(name);
    if (!step || unlike.has(name) || (step.basis === 'parsed' && sameSql.has(step.table))) return [];
    return [{ step, before: before.join('\n'), after: after.join('\n') }];
  });
  const understood = traces.every((trace) => trace.lineage_chain.every(({ basis }) => Object.hasOwn(BASES, basis)));
  return {
    comparable: understood && unlike.size === 0,
    declared: changed.some(({ step }) => step.basis === 'declared'),
    steps: changed.map(({ step: { table, column }, before, after }): DiffStep => ({ table, column, before, after })),
  };
}

function sourceFiles(traces: [Trace, Trace]): DiffPath['source_files'] {
  const hashes = ({ run_log }: Trace) =>
    (run_log?.stages ?? []).flatMap(({ table, sources }) =>
      sources.map(({ location, sha256 }): [string, string | null] => [location ?? table, sha256]),
    );
  if (!traces.every((trace) => hashes(trace).some(([, hash]) => hash !== null))) return [];
  return differing(aligned(traces, hashes)).map(({ name, before, after }) => ({ location: name, before, after }));
}

/** What differs between two traces. What only one side records is a change only if both are traced to the end. */
export async function pathChange(
  answers: [StoredAnswers, StoredAnswers],
  references: [TraceReference, TraceReference],
): Promise<PathChange> {
  const traces: [Trace, Trace] = [await answers[0].trace(references[0]), await answers[1].trace(references[1])];
  const whole = traces.every(({ lineage_status }) => lineage_status === 'traced');
  const onOnePath = (table: string): boolean =>
    traces.filter(({ lineage_chain }) => lineage_chain.some((step) => step.table === table)).length === 1;

  const jobs = differing(aligned(traces, ({ runs }) => runs.map((run) => [run.job_name, run.run_id])));
  const runs = jobs.filter((job) => whole || recordedTwice(job));
  const texts = byTable(traces, ({ sql }) => sql?.replace(/\r\n?/g, '\n').trim() || null);
  const sql = differing(texts).filter((one) => recordedTwice(one) || (whole && onOnePath(one.name)));
  const sameSql = new Set(texts.filter((one) => recordedTwice(one) && isSame(one)).map(({ name }) => name));
  // A run without SQL may have changed in any way when its code did.
  const otherCode = differing(byTable(traces, (run) => (run.sql ? null : run.code_version)));
  const { steps, comparable, declared } = stepChanges(traces, sameSql);
  const sqlSettled = whole && sameSql.size > 0 && differing(texts).length === 0;
  return {
    runs: runs.length > 0 || (whole ? false : null),
    sql: sql.length > 0 || (sqlSettled ? false : null),
    logic: sql.length + steps.length > 0 || (sqlSettled && comparable && otherCode.length === 0 ? false : null),
    declared,
    detail: {
      runs: runs.map(({ name, before, after }) => ({ job: name, before, after })),
      sql: sql.map(({ name, before, after }) => ({ table: name, diff: unifiedDiff(before, after) })),
      steps,
      source_files: sourceFiles(traces),
      before_member: references[0].member,
      after_member: references[1].member,
    },
  };
}
