import { distinct, remembered } from '../../../base/collections.js';
import { type Dialect, nameKey } from './dialects.js';
import { ambiguous, missingColumn, unknownPositions, unnamed, unsettled } from './problems.js';
import type { Field, Rest, Slot } from './slots.js';
import type { SqlRelation } from './statement.js';
import { allOf, leaf, link, type Step, step } from './steps.js';

/** What a table, CTE or query offers to its reader. */
export interface Table {
  slots: readonly Slot[];
  /** What selects its rows. */
  rows: Step;
  /** The real tables whose rows `count(*)` counts. */
  count: Step;
  /** Set where the columns are exactly this real table's, in its order, even if nobody knows them. */
  layout?: SqlRelation;
}

export function isField(slot: Slot): slot is Field {
  return 'step' in slot;
}

export function isRest(slot: Slot): slot is Rest {
  return !isField(slot);
}

/** Each name is looked up once and late: shared CTEs would take exponential time, and long chains a deep stack. */
export function rest(find: Rest['find'], details: Omit<Rest, 'find'>): Rest {
  const answers = new Map<string, Step>();
  return { ...details, find: (name) => remembered(answers, name, () => step(() => [link(find(name))])) };
}

/** Unknown columns that all lead to one step. */
export function restOf(all: Step): Rest {
  return { of: [], hides: [], find: () => all, all };
}

/** One slot in place of several; none in place of none. */
export function mergedRest(slots: readonly Slot[], find: (name: string) => Step | undefined): Rest[] {
  const unknown = slots.filter(isRest);
  const [first] = unknown;
  if (!first) return [];
  const of = distinct(unknown.flatMap((slot) => slot.of));
  const hides = first.hides.filter((name) => unknown.every((slot) => slot.hides.includes(name)));
  return [rest((name) => find(name) ?? missingColumn(name), { of, hides, all: everyColumn(unknown) })];
}

/** A table whose rows, and their number, depend on no input. */
export function withFixedRows(slots: readonly Slot[]): Table {
  return { slots, rows: leaf({}), count: leaf({}) };
}

/** A table of which nothing can be said but `problem`. */
export function opaqueTable(problem: Step): Table {
  return { slots: [restOf(problem)], rows: problem, count: problem };
}

/** In any case. Most names differ in length, which is quicker to see. */
function isCalled({ name }: Field, wanted: string): boolean {
  return name?.length === wanted.length && name.toLowerCase() === wanted.toLowerCase();
}

export function fieldsNamed(slots: readonly Slot[], name: string, dialect: Dialect): Field[] {
  const alike = slots.filter((slot): slot is Field => isField(slot) && isCalled(slot, name));
  const same = alike.filter((field) => nameKey(field.name ?? '', dialect) === nameKey(name, dialect));
  return same.length > 0 ? same : alike.filter((field) => field.fromSchema);
}

/** `certain` is false where the column exists only if the SQL could mean nothing else. */
export interface Match {
  step: Step;
  certain: boolean;
}

const GENERATED_NAME = /^(?:(?:_col|_c|f|col|column|\$)\d+_?|\?column\?)$/i;

function mayBeCalled({ name, text = '' }: Field, wanted: string): boolean {
  if (name !== null) return false;
  return (
    GENERATED_NAME.test(wanted) ||
    [text, ...text.split(/\W+/)].some((word) => word.toLowerCase() === wanted.toLowerCase())
  );
}

/** The SQL ran, so a name that one table is known to have is in no other: the database would have refused it. */
export function findColumn(slots: readonly Slot[], name: string, dialect: Dialect): Match | undefined {
  const [field, ...twins] = fieldsNamed(slots, name, dialect);
  if (field && twins.every((twin) => twin.step === field.step)) return { step: field.step, certain: true };
  if (field) return { step: ambiguous(name), certain: true };
  if (slots.some((slot) => isField(slot) && mayBeCalled(slot, name))) return { step: unnamed(name), certain: false };
  const [first, ...others] = slots.filter(isRest).filter(({ hides }) => !hides.includes(name.toLowerCase()));
  return first && { step: others.length > 0 ? unsettled(name, slots) : first.find(name), certain: false };
}

/** The leading columns, whose positions are known. */
export function placedFields(slots: readonly Slot[]): Field[] {
  const at = slots.findIndex(isRest);
  return (at < 0 ? slots : slots.slice(0, at)).filter(isField);
}

export function stepAt(slots: readonly Slot[], position: number, use: string): Step {
  return placedFields(slots)[position]?.step ?? unknownPositions(use, slots);
}

export function everyColumn(slots: readonly Slot[]): Step {
  return allOf(slots.map((slot) => (isField(slot) ? slot.step : slot.all)));
}
