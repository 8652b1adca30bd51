import { distinct, distinctValues } from '../../../base/collections.js';
import { grouped, joined, keysText, present } from '../../../base/wording.js';
import type {
  CellAnswer,
  DiffPath,
  DiffSql,
  DiffStep,
  DiffUnseen,
  LineageStep,
} from '../../../format/generated/types.js';
import { columnName, filtersOf } from '../../../format/lineage-wording.js';
import { both } from '../../../questions/diff/table-change.js';
import { flag } from '../prose.js';
import { answersOf, type ComparedFigure } from './compared-figure.js';
import { comparedTables, namesOf } from './source-data.js';

function stepLines({ transform, inputs, ...step }: LineageStep): string[] {
  const read = distinct(inputs.map(columnName)).sort();
  const lines = transform?.split('\n').map((line) => line.trim()) ?? [];
  return present(...lines, ...filtersOf(step), ...read.map((name) => `from ${name}`));
}

/** An incremental table's chain goes on through its earlier runs, whose SQL is not that of this filing. */
function linesOf({ lineage_chain: chain }: CellAnswer, { table, column }: DiffStep): string[] {
  const steps = chain.filter((step) => step.table === table && step.column === column);
  return distinct((steps[0]?.materialization === 'incremental' ? steps.slice(0, 1) : steps).flatMap(stepLines));
}

/**
 * The figure's own steps that differ, as each side records them, less the lines that they share. A whole statement is
 * never shown, since it computes other cells too. Nor is a step of which a line that differs is withheld.
 */
function changedSteps(figure: ComparedFigure, { steps }: DiffPath, sql: readonly DiffSql[]) {
  const shown = answersOf(figure);
  const [earlier, later] = figure.responses;
  if (!shown || !earlier || !later) return [];
  const dates = both(figure.sides, ({ bundle }) => bundle.info.series.referenceDate);
  const undated = (line: string): string => line.replaceAll(...dates);
  const without = (lines: string[], others: string[]) =>
    lines.filter((line) => !others.map(undated).includes(undated(line)));
  const rewritten = new Set(sql.map(({ table }) => table));
  const changed = steps.filter(
    ({ kind, table }) => kind === 'logic' || (kind === 'follows_sql' && rewritten.has(table)),
  );
  const rows = changed.flatMap((step) => {
    const whole = both([earlier, later], ({ answer }) => linesOf(answer, step));
    const [before, after] = [without(whole[0], whole[1]), without(whole[1], whole[0])];
    const allowed = both(shown, (answer) => linesOf(answer, step));
    const isShown = without(before, allowed[0]).length + without(after, allowed[1]).length === 0;
    return isShown && before.length + after.length > 0 ? { table: step.table, before, after } : [];
  });
  // A filter belongs to every column of its table.
  return distinctValues(rows);
}

/** The lines of a step that say so may belong to a long mart's other cells. */
const hasOwnLine = ({ before, after }: { before: string[]; after: string[] }): boolean =>
  [...before, ...after].some((line) => !line.includes('may not apply') && !line.startsWith('from '));

function martText({ mart_source: mart }: CellAnswer): string {
  if (!mart) return 'not mapped';
  const scale = mart.scale !== '1' && `times ${grouped(mart.scale)}`;
  return joined([columnName(mart), mart.where && `where ${keysText(mart.where)}`, scale], ' ');
}

function raisePoints(
  { change, path, raise }: ComparedFigure,
  sql: readonly DiffSql[],
  unseen: readonly DiffUnseen[],
): void {
  const explain = 'Say in the letter what was changed and why.';
  const measure = `${explain} diff --cell with --annex shows the whole change and measures its effect.`;
  for (const { table } of sql) raise(table, `The SQL of ${table} changed.`, measure);
  for (const { table, kind } of path?.files ?? [])
    raise(table, `The file of the dbt ${kind} ${table} changed. The bundles hold only its checksums.`, explain);
  for (const { table, kind } of path?.steps ?? [])
    if (kind === 'logic') raise(table, `A recorded step that writes ${table} changed.`, explain);
  if (change?.also_changed.includes('mapping')) raise(null, 'Its mapping changed.', explain);
  for (const { table } of unseen)
    raise(
      table,
      `A change in ${table} would not show in the bundles.`,
      'Compare its two versions, and say the result.',
    );
  if (change?.logic === 'unknown' && unseen.length === 0)
    raise(null, 'The bundles do not show whether its calculation changed.', 'Compare the code, and say the result.');
}

/** Whether the recorded calculation changed, and where. It says nothing of how much that moved the figure. */
export function calculationView(figure: ComparedFigure) {
  const { change, path, sides, isDoubtful } = figure;
  if (!change || !path) return null;
  const answers = answersOf(figure);
  const sql = figure.sql.filter(({ kind }) => kind === 'logic');
  const steps = changedSteps(figure, path, sql);
  const models = path.files.filter(({ kind }) => kind === 'model');
  const rewritten = [...sql, ...models, ...path.steps.filter(({ kind }) => kind === 'logic')];
  const marts = answers && change.also_changed.includes('mapping') ? both(answers, martText) : null;
  const mapping = marts && marts[0] !== marts[1] ? { before: marts[0], after: marts[1] } : null;
  const definitions = answers && both(answers, ({ business_definition: term }) => term?.text);
  // The export of a seed shows what its missing checksum does not.
  const compared = answers ? comparedTables(figure, answers).map(({ table }) => table) : [];
  const unseen = path.unseen.filter(
    ({ table, reason }) => reason !== 'seed_without_checksum' || !compared.includes(table),
  );
  const seeds = path.files.filter(({ kind }) => kind === 'seed');
  const isSure = (one: { table: string }): boolean => !isDoubtful(one);
  const isOwnChange = steps.filter(isSure).some(hasOwnLine);
  raisePoints(figure, sql, unseen);
  return {
    logic: flag(change.logic),
    dated: figure.sql.some(({ kind }) => kind === 'reference_date'),
    isSameSql: ![...change.also_changed, ...change.not_compared].includes('sql'),
    rewritten: namesOf(rewritten.filter(isSure)),
    isOwnChange,
    seeds: namesOf(seeds.filter(isSure)),
    doubtful: namesOf([...rewritten, ...seeds].filter(isDoubtful)),
    mayNotBear: !isOwnChange && !seeds.some(isSure) && !mapping,
    unseen: namesOf(unseen),
    steps,
    mapping,
    hasDetail: steps.length > 0 || mapping !== null,
    cite: sides[0].cite(path.before_member) + sides[1].cite(path.after_member),
    mappingCite: sides[0].cite(change.before_fact?.member) + sides[1].cite(change.after_fact?.member),
    reworded:
      Boolean(definitions?.[0] && definitions[1] && definitions[0] !== definitions[1]) &&
      figure.cite(({ business_definition: term }) => term?.member),
  };
}
