import { distinct, groupsOf } from '../../base/collections.js';
import { REMOVED } from '../../base/credentials.js';
import { compareText } from '../../base/json.js';
import { FORMAT_1_ROWS, screenSql } from '../../evidence/lineage/screen-sql.js';
import type { DiffSql, DiffUnseen, PipelineJob } from '../../format/generated/types.js';
import {
  type DatePair,
  earlierReferenceDates,
  referenceDates,
  type SqlLogic,
  sameWords,
  sqlLogic,
} from './sql-logic.js';
import { unifiedDiff } from './unified-diff.js';

export type Both<T> = [T, T];

export const both = <T, U>([before, after]: Readonly<Both<T>>, make: (side: T) => U): Both<U> => [
  make(before),
  make(after),
];

/** The runs that wrote one table, on each side. */
export interface TableRuns {
  table: string;
  runs: Both<PipelineJob[]>;
  isIncremental: boolean;
}

/** How the SQL that both sides record for a table compares. */
export interface TableChange {
  /** Absent where the texts are the same. */
  sql?: Omit<DiffSql, 'id'>;
  /** Why the logic may differ although no difference shows. */
  unseen?: DiffUnseen['reason'];
}

interface Written {
  run: PipelineJob;
  text: string;
}

type Read = Written & SqlLogic;

export const sqlOf = ({ sql }: PipelineJob): string => sql?.replace(/\r\n?/g, '\n').trim() ?? '';

const startOf = ({ started_at, ended_at }: PipelineJob): string => started_at ?? ended_at ?? '';
export const oldestFirst = (runs: readonly PipelineJob[]): PipelineJob[] =>
  runs.toSorted((a, b) => compareText(startOf(a), startOf(b)));

const textsOf = (side: readonly Written[]): string[] => distinct(side.map(({ text }) => text)).sort(compareText);

/** Where both sides end in the same run, they hold the same table, and one merely lists more of its past. */
function comparedRuns(all: Both<PipelineJob[]>): Both<PipelineJob[]> {
  const runs = both(all, (side) => oldestFirst(side.filter(sqlOf)));
  if (runs[0].at(-1)?.run_id !== runs[1].at(-1)?.run_id) return runs;
  const ids = both(runs, (side) => new Set(side.map(({ run_id }) => run_id)));
  const shared = both(runs, (side) => side.filter(({ run_id }) => ids[0].has(run_id) && ids[1].has(run_id)));
  return runs.some((side) => side.length === shared[0].length) ? shared : runs;
}

/** Format 2 takes more out of SQL than format 1 did, so a text of format 1 is screened to be compared with one. */
function writtenBy(runs: Both<PipelineJob[]>): Both<Written[]> {
  const isScreened = runs.flat().some(({ sql }) => sql?.includes(REMOVED) || sql?.includes('<removed>'));
  const textOf = (run: PipelineJob) => (isScreened ? screenSql(sqlOf(run)).sql : sqlOf(run));
  return both(runs, (side) => side.map((run) => ({ run, text: textOf(run) })));
}

type Likeness = (before: Read, after: Read) => boolean;

/** A branch that appears or goes is no change. One that both sides have must be the same. */
function likeness(isPair: DatePair, isIncremental: boolean): Likeness {
  return (before, after) =>
    sameWords(before.words, after.words, isPair) ||
    (isIncremental &&
      (sameWords(before.fullLoad, after.words, isPair) || sameWords(before.words, after.fullLoad, isPair)));
}

/** On each side, the runs whose logic the other side lacks. The last run must be like the last of some job there. */
function unlikeRuns(sides: Both<Read[]>, isLike: Likeness, wasLike: Likeness): Both<Read[]> {
  const unlike = (side: 0 | 1): Read[] => {
    const others = sides[side === 0 ? 1 : 0];
    const lastOfJobs = [...groupsOf(others, ({ run }) => run.job_name).values()].flatMap((runs) => runs.slice(-1));
    return sides[side].filter((own) => {
      const fits = (test: Likeness) => (other: Read) => (side === 0 ? test(own, other) : test(other, own));
      return !(own === sides[side].at(-1) ? lastOfJobs.some(fits(isLike)) : others.some(fits(wasLike)));
    });
  };
  return [unlike(0), unlike(1)];
}

/** Tells a change of logic from other reference dates, an incremental branch and another layout. */
export function tableChange({ table, runs: all, isIncremental }: TableRuns, dates: Both<string>): TableChange {
  const runs = comparedRuns(all);
  const written = writtenBy(runs);
  const ignoresRows = written.flat().some(({ text }) => text.includes(FORMAT_1_ROWS));
  const sides = both(written, (side) => side.map((one) => ({ ...one, ...sqlLogic(one.text, table, ignoresRows) })));
  const isRerun = runs[0].map(({ run_id }) => run_id).join() !== runs[1].map(({ run_id }) => run_id).join();
  const hidden = isRerun && sides.flat().some((one) => one.hasHiddenParts) ? 'values_removed' : undefined;
  const texts = both(written, textsOf);
  if (JSON.stringify(texts[0]) === JSON.stringify(texts[1]) && sides[0].at(-1)?.text === sides[1].at(-1)?.text)
    return { unseen: hidden };

  const differences = (isPair: DatePair, wasPair: DatePair, mayBranch: boolean) =>
    unlikeRuns(sides, likeness(isPair, mayBranch), likeness(wasPair, mayBranch));
  const byDates = (mayBranch: boolean) => differences(referenceDates(dates), earlierReferenceDates(dates), mayBranch);
  const unlike = byDates(isIncremental);
  const sql = { table, diff: unifiedDiff(...texts) };
  if (unlike.flat().length === 0) {
    const never = () => false;
    if (differences(never, never, false).flat().length === 0)
      return { sql: ignoresRows ? undefined : { ...sql, kind: 'layout' }, unseen: hidden };
    const kind = byDates(false).flat().length === 0 ? 'reference_date' : 'incremental_branch';
    return { sql: { ...sql, kind }, unseen: hidden };
  }
  // A run from before the other side's last one is part of a past that the other side need not list.
  const lastStarts = both(runs, (side) => side.map(startOf).at(-1) ?? '');
  const isPast = (side: 0 | 1) => (one: Read) =>
    one !== sides[side].at(-1) && startOf(one.run) < lastStarts[side === 0 ? 1 : 0];
  if (unlike[0].every(isPast(0)) && unlike[1].every(isPast(1)))
    return { sql: { ...sql, kind: 'earlier_runs' }, unseen: 'earlier_runs' };

  const shown = (side: 0 | 1) => textsOf(unlike[side].length > 0 ? unlike[side] : sides[side].slice(-1));
  const ofLogic = unifiedDiff(shown(0), shown(1));
  if (ofLogic === sql.diff) return { sql: { ...sql, kind: 'logic' } };
  return { sql: { table, diff: sql.diff || ofLogic, kind: 'logic', logic_diff: ofLogic } };
}
