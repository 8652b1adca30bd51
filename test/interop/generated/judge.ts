import type { Session } from '../servers/postgres.js';
import { type Change, martValues } from './database.js';
import type { Pipeline } from './pipelines.js';
import { columnsOf, LAST_QUARTER, sourceRows, THIS_QUARTER } from './sources.js';

/** What the product says of the mart's column. */
export interface Claim {
  status: string;
  sources: { table: string; column: string | null; role: string; possible?: boolean }[];
}

export interface Verdict {
  /** `hedged` is right, and marks a value source as possible. */
  outcome: 'right' | 'hedged' | 'partial' | 'wrong';
  faults: string[];
}

const AMOUNTS = ['amount', 'provision', 'rate'];
/** Changes that send rows to the other side of conditions and joins, and keep keys unique. */
const UPSETS = {
  id: 'id + 1',
  day: `case day when '${THIS_QUARTER}' then date '${LAST_QUARTER}' else date '${THIS_QUARTER}' end`,
  kind: "case kind when 'loan' then 'swap' when 'swap' then 'bond' else 'loan' end",
  ccy: "case ccy when 'EUR' then 'USD' when 'USD' then 'GBP' else 'EUR' end",
  amount: '-amount',
  provision: '5000000000 - provision',
  rate: '-rate',
};
/** The sizes, in ids, of the further sets of rows on which a source may show that it can move the value. */
const SECOND_CHANCES = [200, 200, 1000];

const nameOf = ({ table, column }: Pick<Change, 'table' | 'column'>) => `${table}.${column}`;

/** A change too small to alter any comparison. It moves the value only if the amount itself flows into it. */
const nudge = (change: Change): Change => ({ ...change, to: `${change.column} * 1.000000001` });

function upsetsOf(pipeline: Pipeline): Change[] {
  return Object.keys(pipeline.sources).flatMap((table) =>
    columnsOf(table).map(({ name }) => ({ table, column: name, to: UPSETS[name] })),
  );
}

const nudgesOf = (pipeline: Pipeline) =>
  upsetsOf(pipeline)
    .filter(({ column }) => AMOUNTS.includes(column))
    .map(nudge);

/** The source columns, as `raw.loans.amount`, whose change alone moves the mart's value. */
async function moving(session: Session, pipeline: Pipeline, changes: Change[], rows = pipeline.sources) {
  const [before, ...after] = await martValues(session, pipeline, changes, rows);
  return changes.filter((_, index) => after[index] !== before).map(nameOf);
}

/** A few rows may miss a path by chance, so a source is false only if it flows in on none of the larger sets either. */
async function neverFlowing(session: Session, pipeline: Pipeline, suspects: string[]): Promise<string[]> {
  let left = suspects;
  for (const [index, ids] of SECOND_CHANCES.entries()) {
    const changes = nudgesOf(pipeline).filter((change) => left.includes(nameOf(change)));
    if (changes.length === 0) break;
    const rows = sourceRows(`${pipeline.seed} ${index}`, Object.keys(pipeline.sources), ids);
    const moved = await moving(session, pipeline, changes, rows);
    left = left.filter((name) => !moved.includes(name));
  }
  return left;
}

function namesIn(sources: Claim['sources']): string[] {
  const names = sources.map(({ table, column }) => `${table}.${column}`.toLowerCase().replace(/^corep\./, ''));
  return [...new Set(names)];
}

const without = (names: string[], others: string[]) => names.filter((name) => !others.includes(name));

/** Holds a claim of `traced` to what the database does. */
export async function judge(session: Session, pipeline: Pipeline, claim: Claim): Promise<Verdict> {
  if (claim.status !== 'traced') return { outcome: 'partial', faults: [] };
  const values = claim.sources.filter(({ role }) => role === 'value');
  const certain = values.filter(({ possible }) => !possible);
  const flowing = await moving(session, pipeline, nudgesOf(pipeline));
  // A column that is named may move the value, so only the others need to be upset.
  const excused = [...flowing, ...namesIn(claim.sources)];
  const unnamed = upsetsOf(pipeline).filter((change) => !excused.includes(nameOf(change)));
  const selecting = await moving(session, pipeline, unnamed);
  const idle = await neverFlowing(session, pipeline, without(namesIn(certain), flowing));
  const faults = [
    ...without(flowing, namesIn(values)).map((name) => `missing value ${name}`),
    ...selecting.map((name) => `missing selector ${name}`),
    ...idle.map((name) => `false value ${name}`),
  ];
  if (faults.length > 0) return { outcome: 'wrong', faults };
  return { outcome: certain.length < values.length ? 'hedged' : 'right', faults };
}
