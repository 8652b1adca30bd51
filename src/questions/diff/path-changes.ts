import { distinct, groupsOf, remembered } from '../../base/collections.js';
import { compareText } from '../../base/json.js';
import { present } from '../../base/wording.js';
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
import { filesAndUnseen, isSeedRun } from './file-changes.js';
import { type Both, both, sqlOf, type TableChange, type TableRuns, tableChange } from './table-change.js';
import { unifiedDiff } from './unified-diff.js';

/** Null where a bundle lacks the evidence to say. */
export type Differs = boolean | null;

export interface PathChange {
  runs: Differs;
  sql: Differs;
  /** The SQL beyond its parameters, a seed, or a column's step as an event or the mapping gives it. */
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
function aligned(traces: Both<Trace>, entries: (trace: Trace) => [name: string, text: string | null][]) {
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
function runsByTable(traces: Both<Trace>): TableRuns[] {
  const tables = new Map<string, TableRuns>();
  for (const side of [0, 1] as const) {
    const stepsOfRuns = groupsOf(traces[side].lineage_chain, ({ run_id }) => run_id);
    for (const run of traces[side].runs) {
      const steps = stepsOfRuns.get(run.run_id) ?? [];
      for (const table of sorted(steps.length > 0 ? steps.map((step) => step.table) : [run.job_name])) {
        const written = remembered(tables, table, (): TableRuns => ({ table, runs: [[], []], isIncremental: false }));
        written.runs[side].push(run);
        written.isIncremental ||= steps.some((step) => step.materialization === 'incremental');
      }
    }
  }
  return [...tables.values()];
}

/** A run without SQL may have changed in any way when its code did. A seed's checksum says more than a commit. */
function hasOtherCode({ runs }: TableRuns): boolean {
  if (runs.flat().every((run) => isSeedRun(run) && run.checksum)) return false;
  const codeOf = (run: PipelineJob) => (run.sql ? [] : present(run.code_version, run.declared && run.engine));
  const [before, after] = both(runs, (side) => sorted(side.flatMap(codeOf)));
  return !isSame({ name: '', before, after });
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
function stepChanges(traces: Both<Trace>, tables: ReadonlyMap<string, TableChange>, dates: Both<string>) {
  const keyOf = ({ table, column }: LineageStep): string => JSON.stringify([table, column]);
  const each = (text: (step: LineageStep) => string) =>
    differing(aligned(traces, (trace) => trace.lineage_chain.map((step) => [keyOf(step), text(step)]))).filter(
      recordedTwice,
    );
  const steps = new Map(traces[1].lineage_chain.map((step) => [keyOf(step), step]));
  const unlike = new Set(each(({ basis }) => basis).map(({ name }) => name));
  const changed = each(stepText).flatMap(({ name, ...texts }) => {
    const step = steps.get(name);
    const parsedFrom = step?.basis === 'parsed' ? tables.get(step.table) : undefined;
    if (!step || unlike.has(name) || (parsedFrom && !parsedFrom.sql)) return [];
    const [before, after] = [texts.before.join('\n'), texts.after.join('\n')];
    const undated = before.replaceAll(...dates) === after.replaceAll(...dates);
    const ownKind = undated ? 'reference_date' : 'logic';
    const kind: DiffStep['kind'] = parsedFrom ? 'follows_sql' : ownKind;
    return [{ basis: step.basis, step: { table: step.table, column: step.column, before, after, kind } }];
  });
  const understood = traces.every((trace) => trace.lineage_chain.every(({ basis }) => Object.hasOwn(BASES, basis)));
  return {
    comparable: understood && unlike.size === 0,
    declared: changed.some(({ basis, step }) => basis === 'declared' && step.kind === 'logic'),
    steps: changed.map(({ step }) => step),
  };
}

function sourceFiles(traces: Both<Trace>): DiffPath['source_files'] {
  const hashes = ({ run_log }: Trace) =>
    (run_log?.stages ?? []).flatMap(({ table, sources }) =>
      sources.map(({ location, sha256 }): [string, string | null] => [location ?? table, sha256]),
    );
  if (!traces.every((trace) => hashes(trace).some(([, hash]) => hash !== null))) return [];
  return differing(aligned(traces, hashes)).map(({ name, before, after }) => ({ location: name, before, after }));
}

const hasSql = (runs: readonly PipelineJob[]): boolean => runs.some(({ sql }) => sql?.trim());

/** Compares the traces of two bundles. Many traces pass through one table, whose SQL is compared once. */
export class PathComparer {
  private readonly tables = new Map<string, TableChange>();
  private readonly answers: Both<StoredAnswers>;
  private readonly dates: Both<string>;

  constructor(answers: Both<StoredAnswers>, referenceDates: Both<string>) {
    this.answers = answers;
    this.dates = referenceDates;
  }

  /** What only one side records is a change only if both are traced to the end. */
  async change(references: Both<TraceReference>): Promise<PathChange> {
    const traces: Both<Trace> = [
      await this.answers[0].trace(references[0]),
      await this.answers[1].trace(references[1]),
    ];
    const whole = traces.every(({ lineage_status }) => lineage_status === 'traced');
    const jobs = differing(aligned(traces, ({ runs }) => runs.map((run) => [run.job_name, run.run_id])));
    const runs = jobs.filter((job) => whole || recordedTwice(job));

    const written = runsByTable(traces);
    const shared = written.filter((one) => one.runs.every(hasSql));
    const tables = new Map(shared.map((one) => [one.table, this.tableChange(one)]));
    const { steps, comparable, declared } = stepChanges(traces, tables, this.dates);
    const { files, unseen } = filesAndUnseen(traces, written, tables);
    const isChanged =
      files.length > 0 ||
      steps.some(({ kind }) => kind === 'logic') ||
      [...tables.values()].some(({ sql }) => sql?.kind === 'logic');

    // Where nothing that both paths share has changed, one of them was only traced more closely than the other.
    const [start, otherStart] = both(traces, ({ lineage_chain }) => lineage_chain[0]?.table);
    const isRerouted = whole && (isChanged || start !== otherStart);
    const sql = written.flatMap((one) => tables.get(one.table)?.sql ?? (isRerouted ? sqlOnOnePath(one, traces) : []));
    const sqlSettled =
      whole && shared.length > 0 && written.every((one) => hasSql(one.runs[0]) === hasSql(one.runs[1]));
    const isSeen = sqlSettled && unseen.every(({ reason }) => reason === 'seed_without_checksum');
    const isProven = isSeen && comparable && !written.some(hasOtherCode);
    return {
      runs: runs.length > 0 || (whole ? false : null),
      sql: sql.length > 0 || (isSeen && !files.some(({ kind }) => kind === 'model') ? false : null),
      logic: isChanged || sql.some(({ kind }) => kind === 'logic') || (isProven ? false : null),
      declared,
      detail: {
        runs: runs.map(({ name, before, after }) => ({ job: name, before, after })),
        sql,
        steps,
        source_files: sourceFiles(traces),
        before_member: references[0].member,
        after_member: references[1].member,
        files,
        unseen,
      },
    };
  }

  private tableChange(written: TableRuns): TableChange {
    const ids = both(written.runs, (side) => side.map(({ run_id }) => run_id));
    const key = JSON.stringify([written.table, written.isIncremental, ids]);
    return remembered(this.tables, key, () => tableChange(written, this.dates));
  }
}

function sqlOnOnePath({ table, runs }: TableRuns, traces: Both<Trace>): Omit<DiffSql, 'id'>[] {
  if (hasSql(runs[0]) === hasSql(runs[1])) return [];
  const paths = traces.filter(({ lineage_chain }) => lineage_chain.some((step) => step.table === table));
  const texts = both(runs, (side) => sorted(side.map(sqlOf).filter(Boolean)));
  return paths.length === 1 ? [{ table, diff: unifiedDiff(...texts), kind: 'logic' }] : [];
}
