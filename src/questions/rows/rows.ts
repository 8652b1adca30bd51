import { toDecimal } from '../../base/decimal.js';
import { EvidenceError } from '../../base/errors.js';
import { matchName } from '../../base/names.js';
import { EngineFailure } from '../../base/recompute-ports.js';
import { listed } from '../../base/wording.js';
import type { OpenBundle } from '../../bundle/open-bundle.js';
import { nameOf } from '../../format/address.js';
import type {
  FigureRows,
  RecomputationPlan,
  ResponseQuery,
  RowsResult,
  TableRows,
} from '../../format/generated/types.js';
import { StoredAnswers, type StoredFact } from '../../format/stored-answers.js';
import { type RecomputePorts, withDatabase } from '../../recompute/database.js';
import { causeOf } from '../../recompute/failures.js';
import { outcomeIn } from '../../recompute/recompute.js';
import { type Figure, RowTracer } from '../../recompute/rows/figure.js';
import type { RowChoice, SourceRows } from '../../recompute/rows/source-rows.js';
import { Verdicts } from '../../recompute/verdict.js';
import { judgedFact, sealedPlan } from '../recompute/recompute-bundle.js';
import { findFact } from '../trace/find-fact.js';

/** The rows behind a fact. They can be read only inside `withRows`. */
export interface RowsBehind {
  head: Pick<RowsResult, 'bundle_id' | 'cell' | 'keys' | 'filed' | 'status'>;
  figure: Figure;
  ratio?: { numerator: Figure; denominator: Figure };
}

export interface RowsQuestion {
  bundle: OpenBundle;
  fact: StoredFact;
  /** The sealed plan, unless another is given. */
  plan?: RecomputationPlan;
}

export async function rowsQuestion(bundle: OpenBundle, query: ResponseQuery): Promise<RowsQuestion> {
  return { bundle, fact: (await findFact(new StoredAnswers(bundle), query)).fact };
}

const notRecomputable = ({ kind }: StoredFact, reason: string | null): EvidenceError =>
  new EvidenceError('NOT_RECOMPUTABLE', `The rows behind ${nameOf(kind)} cannot be listed. ${reason ?? ''}`.trim());

/** Recomputes a fact from the annex, and hands the source rows behind it to `use`. */
export async function withRows<T>(
  { bundle, fact, plan: given }: RowsQuestion,
  ports: RecomputePorts,
  use: (rows: RowsBehind) => Promise<T>,
): Promise<T> {
  const plan = given ?? (await sealedPlan(bundle, fact));
  if (!plan) {
    const { series, version } = bundle.info;
    const lack = `No source data was supplied with version ${version} of ${series.referenceDate}.`;
    throw notRecomputable(fact, `${lack} Name it under \`source_data\` in a supplement.`);
  }
  const judged = judgedFact(fact);
  try {
    return await withDatabase(plan, ports, async (database) => {
      const { recomputation, row } = new Verdicts(await outcomeIn(database, plan), bundle.info.series).locate(judged);
      const { status, reason } = recomputation;
      // Another plan is not expected to give the filed value.
      const value = given ? (toDecimal(row.get(judged.source?.column ?? '') ?? '') ?? null) : recomputation.value;
      const tracer = await RowTracer.on(database);
      const [mart] = plan.marts;
      const cell = mart && judged.source && value !== null && tracer.cellOf(mart, judged.source.column, row, value);
      if (!cell) throw notRecomputable(fact, reason);
      const head = { bundle_id: bundle.id, cell: nameOf(fact.kind), keys: fact.keys, filed: fact.value, status };
      const sides = await tracer.sidesOf(cell);
      const ratio = sides && { numerator: await tracer.figure(sides[0]), denominator: await tracer.figure(sides[1]) };
      return use({ head, figure: await tracer.figure(cell), ratio });
    });
  } catch (error) {
    if (error instanceof EngineFailure)
      throw notRecomputable(fact, error.hasEnded ? error.message : `DuckDB failed: ${causeOf(error)}.`);
    throw error;
  }
}

/** The figures that have rows of their own: the sides of a ratio, or else the figure itself. */
export function partsOf({ figure, ratio }: RowsBehind): [name: string | null, figure: Figure][] {
  return ratio ? Object.entries(ratio) : [[null, figure]];
}

/** The same, with one source table only. */
export function onlyTable(rows: RowsBehind, typed: string): RowsBehind {
  const names = new Set(partsOf(rows).flatMap(([, { tables }]) => tables.map(({ traced }) => traced.table)));
  const [name, second] = matchName(typed, [...names], (one) => one);
  if (!name || second) {
    const choice = names.size > 0 ? `Choose one of ${listed([...names])}.` : 'It has none whose rows can be listed.';
    throw new EvidenceError('USAGE', `${typed} does not name one source table of ${rows.head.cell}. ${choice}`);
  }
  const narrowed = (figure: Figure) => ({
    ...figure,
    tables: figure.tables.filter(({ traced }) => traced.table === name),
  });
  const { figure, ratio } = rows;
  return {
    ...rows,
    figure: narrowed(figure),
    ratio: ratio && { numerator: narrowed(ratio.numerator), denominator: narrowed(ratio.denominator) },
  };
}

export function figureHead({ value, additive, reason, otherTables }: Figure): Omit<FigureRows, 'tables'> {
  return { value, additive, reason, other_tables: otherTables };
}

export async function tableHead(rows: SourceRows): Promise<Omit<TableRows, 'rows' | 'left_out'>> {
  const { table, column, rowCount, sums } = rows.traced;
  const counts = await rows.leftOutTotals();
  return {
    table,
    column: column?.name ?? null,
    column_total: column?.total ?? null,
    row_count: rowCount,
    ...(sums ?? { total: null, rest: null, rounding: null }),
    left_out_counts: counts.map(({ from: _, ...count }) => count),
  };
}

async function whole<T>(pages: AsyncIterable<T[]>): Promise<T[]> {
  const all: T[][] = [];
  for await (const page of pages) all.push(page);
  return all.flat();
}

async function figureRows(figure: Figure, choice: RowChoice): Promise<FigureRows> {
  const tables: TableRows[] = [];
  for (const rows of figure.tables)
    tables.push({
      ...(await tableHead(rows)),
      rows: await whole(rows.rows(choice)),
      left_out: await whole(rows.leftOut(choice)),
    });
  return { ...figureHead(figure), tables };
}

/** The chosen rows, held in memory. */
export async function rowsResult({ head, figure, ratio }: RowsBehind, choice: RowChoice): Promise<RowsResult> {
  const result: RowsResult = {
    ...head,
    ...(choice.sample && { sample: choice.sample }),
    ...(await figureRows(figure, choice)),
  };
  if (!ratio) return result;
  const numerator = await figureRows(ratio.numerator, choice);
  return { ...result, ratio: { numerator, denominator: await figureRows(ratio.denominator, choice) } };
}
