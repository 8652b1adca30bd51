import { distinct, groupsOf } from '../../../base/collections.js';
import { counted, grouped, joined, keysText, present, wordsFor } from '../../../base/wording.js';
import { nameOf } from '../../../format/address.js';
import { isCopy } from '../../../format/chain.js';
import { filesText } from '../../../format/feeds.js';
import type { CellAnswer, LineageStep, PipelineJob } from '../../../format/generated/types.js';
import { codeVersionText } from '../../../format/lineage-wording.js';
import { MEMBERS } from '../../../format/members.js';
import { mayCarryAmount } from '../../../format/roles.js';
import { OWN_MART_ROW } from '../../../recompute/rows/gates.js';
import { clockTime } from '../../display.js';
import { checkStatus } from '../../statuses.js';
import type { Cite } from '../citations.js';
import { checksOn } from './checks.js';
import { quotable } from './filed.js';
import { carryingSteps } from './method.js';
import type { OwnPath } from './own-path.js';
import { runsOn } from './systems.js';

const BASES: Record<LineageStep['basis'], string> = {
  parsed: '',
  emitted: 'As the job reported it',
  declared: 'As we declared it; not observed',
  table_level: 'Only the tables read are recorded',
};

/** The steps that carry the amount, sources first, and then those that work out a column which selects rows. */
function stepRows(path: OwnPath, cite: Cite) {
  const carrying = carryingSteps(path.steps);
  const said = new Set(carrying.flatMap(({ table, filters }) => filters?.map(({ text }) => table + text) ?? []));
  const newFilters = ({ table, filters }: LineageStep) => filters?.filter(({ text }) => !said.has(table + text)) ?? [];
  const selecting = path.steps.filter(
    (step) => !carrying.includes(step) && (!isCopy(step) || newFilters(step).length > 0),
  );
  return [...carrying, ...selecting].map((step) => {
    const selects = !carrying.includes(step);
    const from = (possible: boolean): string =>
      joined(
        distinct(
          step.inputs.filter((one) => mayCarryAmount(one) && !!one.possible === possible).map(({ table }) => table),
        ),
      );
    return {
      table: step.table,
      column: step.column === '*' ? null : step.column,
      selects,
      transform: isCopy(step) ? null : quotable(step.transform),
      copy: isCopy(step),
      from: from(false),
      perhapsFrom: from(true),
      groups: joined(distinct(step.inputs.map(({ role, column }) => role === 'group' && column))),
      // A FILTER clause is part of the expression already.
      filters: (selects ? newFilters(step) : (step.filters ?? [])).filter(({ kind }) => kind !== 'filter'),
      basis: wordsFor(BASES, step.basis),
      cite: cite(step.member),
    };
  });
}

function sourceRows({ sources }: OwnPath) {
  return [...groupsOf(sources, ({ namespace, table }) => `${namespace}\0${table}`).values()].map((columns) => {
    const named = (carrying: boolean): string =>
      joined(
        distinct(
          columns
            .filter((one) => mayCarryAmount(one) === carrying)
            .map(({ column }) => (column === '*' ? 'its rows' : (column ?? 'not recorded'))),
        ),
      );
    return {
      table: columns[0].table,
      files: filesText(columns[0]) ?? null,
      amounts: named(true),
      selecting: named(false),
    };
  });
}

function loggedRows({ run_log: log }: CellAnswer, path: OwnPath): string[] {
  const stages = log?.stages.filter(({ table }) => !path.isAside(table)).toReversed() ?? [];
  return stages.flatMap(({ table, row_count: rows, rows_rejected: rejected, rejections }) => {
    const reasons = joined(
      rejections.map(({ reason }) => quotable(reason)),
      '; ',
    );
    const refused = rejected ? `, and ${grouped(rejected)} rejected${reasons && ` (${reasons})`}` : '';
    return rows === null ? [] : `${table}: ${counted(rows, 'row')}${refused}`;
  });
}

/** The checks, and their notes, each of which is given once. */
function checkRows(answer: CellAnswer, path: OwnPath, cite: Cite) {
  const { own } = checksOn(answer, path);
  const notes = distinct(present(...own.flatMap((check) => check.notes.map(quotable))));
  const checks = own.map((check) => ({
    name: quotable(check.name) ?? 'A check whose name concerns other cells',
    on: joined([joined(check.tables), joined(check.columns.map(quotable))], ': '),
    unsure: answer.quality_evidence.undetermined_checks.includes(check),
    threshold: quotable(check.threshold),
    notes: joined(notes.map((note, at) => check.notes.includes(note) && `note ${at + 1}`)),
    result: checkStatus(check).text,
    cite: cite(check.member),
  }));
  return {
    checks,
    notes: joined(
      notes.map((note, at) => `Note ${at + 1}: ${note}`),
      ' ',
    ),
  };
}

function runRows(answer: CellAnswer, path: OwnPath, cite: Cite) {
  const { calculating, others } = runsOn(answer, path);
  const endOf = ({ ended_at }: PipelineJob): number => Date.parse(ended_at ?? '') || Number.MAX_SAFE_INTEGER;
  const inOrder = [...calculating.toReversed(), ...others].sort((a, b) => endOf(a) - endOf(b));
  return inOrder.map((run) => ({
    job: run.job_name,
    id: run.run_id,
    tool: run.engine,
    code: codeVersionText(run),
    declared: run.declared === true,
    ended: run.ended_at && clockTime(run.ended_at),
    state: run.state === 'COMPLETED' ? null : run.state.toLowerCase(),
    cite: cite(run.member),
  }));
}

function leftOutView({ rows, step, reason }: { rows: number; step: string; reason: string }) {
  return { rows: counted(rows, 'row'), step, reason: quotable(reason), isForOthers: reason === OWN_MART_ROW };
}

function recomputingNote({ recomputation }: CellAnswer, path: OwnPath, cite: Cite) {
  if (!recomputation?.value) return null;
  const { bridge } = recomputation;
  return {
    began: joined(recomputation.began_at?.filter((table) => !path.isAside(table)) ?? []),
    // A bridge with amounts stands in the letter itself.
    leftOut: bridge && !bridge.total ? bridge.left_out.map(leftOutView) : [],
    assumed: joined(present(...(recomputation.assumptions ?? []).map(quotable)), '; '),
    cite: cite(recomputation.member),
  };
}

/** What a specialist needs to follow one figure: its place in the file, its SQL, columns, checks and runs. */
export function annexView(answer: CellAnswer, path: OwnPath, cite: Cite) {
  const { xbrl_fact: fact, mart_source: mart, quality_evidence: quality } = answer;
  const uncovered = groupsOf(
    quality.uncovered.filter(({ table }) => !path.isAside(table)),
    ({ table }) => table,
  );
  return {
    address: nameOf(fact),
    ...fact.location,
    identifiers: joined([fact.datapoint, fact.concept, keysText(fact.keys)]),
    repeats: fact.duplicates.length > 0,
    factCite: cite(fact.member),
    mart: mart && { column: `${mart.table}.${mart.column}`, row: keysText(mart.where ?? {}) },
    snapshotCite: cite(MEMBERS.snapshot),
    steps: stepRows(path, cite),
    isCut: path.isCut,
    sources: sourceRows(path),
    logged: joined(loggedRows(answer, path), '; '),
    loggedCite: cite(answer.run_log?.member),
    recomputing: recomputingNote(answer, path, cite),
    ...checkRows(answer, path, cite),
    uncovered: joined(
      [...uncovered].map(([table, own]) => joined([table, joined(own.map(({ column }) => column))], ': ')),
      '; ',
    ),
    checksCite: cite(quality.member),
    runs: runRows(answer, path, cite),
  };
}
