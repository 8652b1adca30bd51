import { distinct } from '../../../base/collections.js';
import { compareText } from '../../../base/json.js';
import { counted, grouped } from '../../../base/wording.js';
import type { CellAnswer, LineageSource, RecomputationPlan } from '../../../format/generated/types.js';
import { MEMBERS } from '../../../format/members.js';
import { type Both, both } from '../../../questions/diff/table-change.js';
import { inWords, plainTable } from '../prose.js';
import type { ComparedFigure } from './compared-figure.js';

const ROWS_HINT = 'diff --cell with --annex lists the rows that moved a figure. Keep those out of the letter.';

/** The files that hold one table's data for one filing. */
export interface Files {
  hashes: string[];
  rows: number | null;
  member: string | null;
}

const loadsOf = ({ run_log: log }: CellAnswer) => log?.stages.filter(({ sources }) => sources.length > 0) ?? [];

/** What the run log says was loaded into a table. Null unless every file has a hash. */
function loadedFiles(answer: CellAnswer, table: string): Files | null {
  const loads = loadsOf(answer).filter((stage) => stage.table === table);
  const files = loads.flatMap(({ sources }) => sources);
  const hashes = files.flatMap(({ sha256 }) => sha256 ?? []);
  if (files.length === 0 || hashes.length < files.length) return null;
  const rows = loads.length === 1 ? (loads[0]?.row_count ?? null) : null;
  return { hashes: distinct(hashes).sort(compareText), rows, member: answer.run_log?.member ?? null };
}

/** The exports on which the figure was recomputed. Only one that gave the figure is known to be the data behind it. */
const exportedTables = ({ recomputation }: CellAnswer): string[] =>
  recomputation?.status === 'reproduced' ? (recomputation.began_at ?? []) : [];

function exportedFiles(answer: CellAnswer, plan: RecomputationPlan | null, table: string): Files | null {
  const [step, second] = plan?.steps.filter((one) => one.table === table && one.export) ?? [];
  if (!step?.export || second || !exportedTables(answer).includes(table)) return null;
  return { hashes: [step.export.sha256], rows: step.profile?.rows ?? null, member: MEMBERS.recomputation };
}

function rowsText([before, after]: Both<Files>): string | null {
  if (before.rows === null || after.rows === null) return null;
  if (before.rows === after.rows) return `${counted(after.rows, 'row')} each time`;
  return `${counted(before.rows, 'row')}, then ${grouped(after.rows)}`;
}

/** The tables whose files both sides record in the same way: in their run logs, else as exports. */
export function comparedTables({ plans }: ComparedFigure, answers: Both<CellAnswer>) {
  const named = answers.flatMap((answer) => [...loadsOf(answer).map(({ table }) => table), ...exportedTables(answer)]);
  return distinct(named).flatMap((table) => {
    const ways = [
      both(answers, (answer) => loadedFiles(answer, table)),
      both([0, 1] as const, (side) => exportedFiles(answers[side], plans[side], table)),
    ];
    const [before, after] = ways.find((files) => files.every(Boolean)) ?? [];
    if (!before || !after) return [];
    const differs = before.hashes.join() !== after.hashes.join();
    return { table, before, after, differs, rows: rowsText([before, after]) };
  });
}

/** The origins that no compared table stands for. A dbt seed is compared with the calculation. */
function uncomparedOf({ lineage_chain: chain, sources }: CellAnswer, compared: readonly string[]): LineageSource[] {
  const loaded = chain.filter(({ table }) => compared.includes(table)).flatMap(({ inputs }) => inputs);
  const covered = new Set([...compared, ...loaded.map(({ table }) => table)]);
  return sources.filter(({ origin, table }) => origin !== 'dbt_seed' && !covered.has(table));
}

/** Tables and files in words. The files of a feed go by its name. */
export const namesOf = (origins: readonly Pick<LineageSource, 'feed' | 'table'>[]): string =>
  inWords(distinct(origins.map(({ feed, table }) => plainTable(feed ?? table))));

/** Which files of source data differ, by their hashes. Not every difference in a file reaches the figure. */
export function sourcesView(figure: ComparedFigure, answers: Both<CellAnswer>) {
  const { raise, sides, isDoubtful } = figure;
  const tables = comparedTables(figure, answers);
  const differing = tables.filter(({ differs }) => differs);
  const names = tables.map(({ table }) => table);
  const origins = answers.flatMap((answer) => uncomparedOf(answer, names));
  const uncompared = namesOf(origins);
  const isTraced = answers.every(({ lineage_status }) => lineage_status === 'traced');
  for (const { table } of differing)
    raise(table, `The data of ${table} differs.`, `Confirm what changed. ${ROWS_HINT}`);
  if (uncompared) raise(null, `The bundles do not show whether ${uncompared} changed.`, 'Find out, and say so.');
  if (!isTraced) raise(null, 'It is not fully traced in both bundles.', 'Name its other sources, and compare them.');
  return {
    differing: inWords(differing.map(({ table, rows }) => plainTable(table) + (rows ? ` (${rows})` : ''))),
    same: inWords(tables.filter(({ differs }) => !differs).map(({ table }) => plainTable(table))),
    doubtful: namesOf(differing.filter(isDoubtful)),
    uncompared,
    drawnOn: namesOf(origins.filter((origin) => !isDoubtful(origin))),
    mayDrawOn: namesOf(origins.filter(isDoubtful)),
    isTraced,
    isAllSame: isTraced && tables.length > 0 && differing.length === 0 && !uncompared,
    isSeedsOnly: isTraced && tables.length === 0 && !uncompared,
    tables,
    cite: tables.map(({ before, after }) => sides[0].cite(before.member) + sides[1].cite(after.member)).join(''),
    lineageCite: figure.cite(() => MEMBERS.snapshot),
  };
}

/** Whether running the recorded calculation again gave each figure. */
export function recomputedView(figure: ComparedFigure, answers: Both<CellAnswer>) {
  const reproduced: string[] = [];
  const differing: string[] = [];
  for (const side of [0, 1] as const) {
    const { name } = figure.sides[side];
    const result = answers[side].recomputation;
    // A run that missed the figure is not called `differs` if it rests on assumptions. It has begun all the same.
    if (result?.status === 'reproduced') reproduced.push(name);
    else if (result?.began_at) differing.push(name);
  }
  return {
    both: reproduced.length === 2,
    one: reproduced.length === 1 && reproduced[0],
    differs: inWords(differing),
    wasRun: reproduced.length + differing.length > 0,
    cite: figure.cite(({ recomputation }) => recomputation?.member),
  };
}
