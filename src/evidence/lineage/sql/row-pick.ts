import { remembered } from '../../../base/collections.js';
import { ISO_DATE } from '../../../base/time.js';
import { type Comparison, comparable } from '../../mapping/row-conditions.js';

/** What is known of one column in the rows that are wanted. */
export interface KeyTest {
  /** Its name, or its position where the columns before it are known. */
  column: string | number;
  /** It holds one of these, and an empty one stands for NULL too. Null where it selects rows by an unknown value. */
  values: readonly string[] | null;
  /** `exact` for a value that the SQL itself compares the column with. */
  comparison: Comparison | 'exact';
  /** It tells one fact from another, so a branch that takes it from data may or may not give the fact. */
  isKey: boolean;
  /** Set to survey the SQL: no comparison is decided, and each constant that it meets is noted here. */
  met?: Set<string>;
}

/** The rows of a table that a reader takes. */
export interface RowPick {
  tests: readonly KeyTest[];
  /** It takes one of those rows, and does not add them up. */
  takesOne: boolean;
  /** Something that the tests do not hold also decides which rows it takes. */
  isBlind: boolean;
}

/** For each test of a pick, the constant that the picked rows hold in that column. Null where it comes from data. */
export type Constants = readonly (string | null)[];

export const ALL_ROWS: RowPick = { tests: [], takesOne: false, isBlind: false };

/** The position of a column that could not be followed. No table has it. */
export const LOST = -1;

/** In place of a constant, where branches hold different ones. */
export const SEVERAL = '\0several';
const DATE_LIKE = /^\d{4}[-/]\d|^\d\d?[-/.]\w{2,3}[-/.]\d/;

const keys = new WeakMap<RowPick, string>();

export function pickKey(pick: RowPick): string {
  const parts = () => pick.tests.map(({ column, values, comparison, isKey }) => [column, values, comparison, isKey]);
  return remembered(keys, pick, () => JSON.stringify([parts(), pick.takesOne, pick.isBlind]));
}

/** Whether the reader takes the rows of one fact, and so perhaps those of only some branches. */
export function isSelective({ tests, takesOne, isBlind }: RowPick): boolean {
  return takesOne || isBlind || tests.some(({ isKey }) => isKey);
}

/** The pick for a table in which the tested columns cannot be found. */
export function withoutTests(pick: RowPick): RowPick {
  return { tests: [], takesOne: pick.takesOne, isBlind: pick.isBlind || pick.tests.some(({ isKey }) => isKey) };
}

/** The pick for rows whose tested columns may since have changed. It rules no branch out. */
export function withoutValues(pick: RowPick): RowPick {
  return { ...pick, tests: pick.tests.map((test) => ({ ...test, values: null, isKey: false })) };
}

export function withColumns(pick: RowPick, columnFor: (column: string | number) => string | number): RowPick {
  return { ...pick, tests: pick.tests.map((test) => ({ ...test, column: columnFor(test.column) })) };
}

export const fromData = ({ tests }: RowPick): Constants => tests.map(() => null);

/** The same few codes are compared in every branch and for every cell. */
const LOOSE = new Map<string, string>();
const MOST_LOOSE = 10_000;

/** Equal for any two values that some database or collation might take for the same. */
function loosely(value: string): string {
  if (LOOSE.size > MOST_LOOSE) LOOSE.clear();
  return remembered(LOOSE, value, () => {
    const whole = value.trim().replace(/^(\d+)\.0*$/, '$1');
    return comparable(comparable(whole, 'key'), 'code').toLowerCase();
  });
}

function isSameValue(value: string, constant: string, comparison: KeyTest['comparison']): boolean | undefined {
  if (value === constant) return true;
  if (comparison !== 'exact' && comparable(value, comparison) === comparable(constant, comparison)) return true;
  if (loosely(value) === loosely(constant)) return undefined;
  const both = [value, constant];
  const areNumbers = both.every((text) => text !== '' && Number.isFinite(Number(text)));
  if (areNumbers && Number(value) === Number(constant)) return undefined;
  // A date can be written in many ways.
  return both.some((text) => DATE_LIKE.test(text)) && !both.every((text) => ISO_DATE.test(text)) ? undefined : false;
}

/** Whether the constant is one of the test's values. Undefined where that cannot be told. */
export function admits({ values, comparison, met }: KeyTest, constant: string): boolean | undefined {
  met?.add(loosely(constant));
  if (met || !values) return undefined;
  const answers = values.map((value) => isSameValue(value, constant, comparison));
  if (answers.includes(true)) return true;
  return answers.includes(undefined) ? undefined : false;
}

/** Whether a value differs from every constant that a survey met. All such values pick the same branches. */
export function isUnmet(value: string, met: ReadonlySet<string>): boolean {
  return value !== '' && !DATE_LIKE.test(value) && !met.has(loosely(value));
}

/** What a branch with this constant says for the test. False where it rules the branch out. */
export function constantFor(test: KeyTest, constant: string): string | null | false {
  if (!test.values) return constant;
  const admitted = admits(test, constant);
  if (admitted === undefined) return null;
  return admitted && constant;
}

export type Fate = 'out' | 'certain' | 'possible';

/**
 * Decides between branches that each add rows to a table. A branch is null where it cannot give a picked row.
 * The result is null where none can.
 */
export function chooseBranches(
  branches: readonly (Constants | null)[],
  pick: RowPick,
): { fates: Fate[]; constants: Constants } | null {
  const left = branches.filter((branch) => branch !== null);
  const [first, second] = left;
  if (!first) return null;
  if (!second) return { fates: branches.map((branch) => (branch ? 'certain' : 'out')), constants: first };

  const hasKeys = (branch: Constants) => pick.tests.every(({ isKey }, at) => !isKey || branch[at] !== null);
  const fitting = new Set(pick.isBlind ? [] : left.filter(hasKeys));
  const count = left.filter((branch) => fitting.has(branch)).length;
  // The reader selects by such a column, and which of its constants it wants is not known.
  const varies = pick.tests.map(({ values }, at) => !values && left.some((branch) => branch[at] !== first[at]));
  const isCertain = (branch: Constants) =>
    fitting.has(branch) && !(pick.takesOne && count > 1) && !branch.some((own, at) => own !== null && varies[at]);
  const fateOf = (branch: Constants | null): Fate => (branch ? (isCertain(branch) ? 'certain' : 'possible') : 'out');

  const [best] = fitting;
  const common = (at: number) => (left.every((branch) => branch[at] !== null) ? (first[at] ?? null) : null);
  const constants = varies.map((several, at) => (several ? SEVERAL : ((best ? best[at] : common(at)) ?? null)));
  return { fates: branches.map(fateOf), constants };
}
