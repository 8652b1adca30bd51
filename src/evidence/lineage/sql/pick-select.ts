import { addTo } from '../../../base/collections.js';
import { asObject, type JsonObject } from '../../../base/json.js';
import { type Arm, armsOf, conjunctsOf, constantOf, membershipOf, uncast } from './constants.js';
import type { EntryPicks } from './from-clause.js';
import { fieldAt, type Picked, pickOnce, unfollowed } from './picking.js';
import { RowKnowledge, type SourceColumn } from './row-knowledge.js';
import { constantFor, isSelective, type KeyTest, type RowPick, withoutTests } from './row-pick.js';
import type { Scope, Source } from './scope.js';
import { isItem } from './select-list.js';
import type { SelectTraits } from './select-traits.js';
import type { Slot } from './slots.js';
import { innerNode, membersOf, namesOf } from './syntax-tree.js';
import { findColumn, isField, type Table } from './tables.js';

/** A SELECT as it was resolved for all its rows. */
export interface ResolvedSelect {
  select: JsonObject;
  traits: SelectTraits;
  scope: Scope;
  /** Its columns before its rows are chosen. */
  slots: readonly Slot[];
  table: Table;
  /** Resolves it again, with a pick from each entry of FROM. */
  again(picks: EntryPicks, knowledge: RowKnowledge): Table;
}

/** A test that is passed on to a source. `at` is its position in the pick, unless the SELECT itself adds it. */
interface Passed {
  test: KeyTest;
  at?: number;
}

const SELECTING: Omit<KeyTest, 'column'> = { values: null, comparison: 'exact', isKey: false };

/** Turns a pick of a SELECT's rows into a pick from each of its sources. */
class SelectPick {
  readonly knowledge: RowKnowledge;
  private readonly passed = new Map<Source, Passed[]>();
  private readonly resolved: ResolvedSelect;
  private readonly pick: RowPick;
  private isBlind: boolean;

  constructor(resolved: ResolvedSelect, pick: RowPick) {
    this.resolved = resolved;
    this.pick = pick;
    this.isBlind = pick.isBlind;
    this.knowledge = new RowKnowledge(resolved.scope);
  }

  /** Follows a test to where its column comes from. False where no row can pass it. */
  follow(test: KeyTest, at: number): boolean {
    const { slots, scope, traits } = this.resolved;
    const field = fieldAt(slots, test.column);
    if (field && isItem(field))
      return traits.seesOtherRows
        ? this.lose(test, field.expression)
        : this.followExpression(field.expression, test, at);
    const name = field ? field.name : typeof test.column === 'string' ? test.column : null;
    const step = field?.step ?? (name === null ? undefined : findColumn(slots, name, scope.context.dialect)?.step);
    const column = step && this.knowledge.columnWith(step, name);
    if (!traits.seesOtherRows) return this.pass(column, test, at);
    if (column) this.selectByColumns([column]);
    return this.lose(test);
  }

  /** Adds what the SELECT itself selects by. False where its WHERE excludes the picked rows. */
  addOwnConditions(): boolean {
    const { select, traits, slots } = this.resolved;
    const where = asObject(select.where_clause).this;
    if (where && this.knowledge.holds(where) === false) return false;
    for (const condition of conjunctsOf(where)) this.require(condition, false);
    this.selectBy([traits.aggregateFilters, select.having, select.qualify]);
    for (const join of traits.joins) this.selectByJoin(join);
    this.knowledge.doubtsSelectors = this.pick.takesOne && this.isBlind && !traits.aggregates;
    if (!this.pick.takesOne || !traits.aggregates || traits.isTotal) return true;
    // One group is taken, so each key of the groups selects rows. A key may be given by position or by alias.
    const items = slots.filter(isField).map((field) => (isItem(field) ? field.expression : undefined));
    const copied = items.filter((item) => uncast(item).kind === 'column');
    const keys = [...membersOf(select.group_by), ...copied];
    this.selectBy(keys);
    if (this.isBlind) this.knowledge.noteSelecting(this.knowledge.columnsIn(keys));
    return true;
  }

  pickFor(source: Source): { pick: RowPick; passed: readonly Passed[] } {
    const { traits } = this.resolved;
    const passed = this.passed.get(source) ?? [];
    const hasKey = (tests: readonly Passed[]) => tests.some(({ test }) => test.isKey);
    const keyIsElsewhere = [...this.passed].some(([other, tests]) => other !== source && hasKey(tests));
    const isBlind = (this.isBlind && !traits.isTotal) || (keyIsElsewhere && traits.tiesSources);
    const takesOne = this.pick.takesOne && !traits.aggregates;
    return { pick: { tests: passed.map(({ test }) => test), takesOne, isBlind }, passed };
  }

  private followExpression(expression: unknown, test: KeyTest, at: number | undefined): boolean {
    const node = uncast(expression);
    if (node.kind === 'column') return this.pass(this.knowledge.columnOf(node), test, at);
    const arms = armsOf(node);
    if (arms && test.values) return this.followArms(arms, expression, test);
    return this.lose(test, expression);
  }

  /** A key that a CASE gives. Where one arm alone can give it, the rows are those that take that arm. */
  private followArms(arms: readonly Arm[], expression: unknown, test: KeyTest): boolean {
    const constants = arms.map(({ result }) => (result ? constantOf(result) : ''));
    const open = arms.filter((_, at) => constants[at] === undefined || constantFor(test, constants[at]) !== false);
    const [arm, second] = open;
    const { makesNulls } = this.resolved.traits;
    if (makesNulls && test.values?.includes('')) return this.lose(test, expression);
    if (!arm) return false;
    if (second || constants[arms.indexOf(arm)] === undefined) return this.lose(test, expression);
    for (const { condition } of arms.slice(0, arms.indexOf(arm))) this.knowledge.assume(condition, false);
    if (arm.condition === undefined) return this.lose(test, expression);
    this.knowledge.assume(arm.condition, true);
    if (test.isKey) this.knowledge.noteSelecting(this.knowledge.columnsIn(expression));
    for (const condition of conjunctsOf(arm.condition)) this.require(condition, test.isKey);
    return true;
  }

  /** Passes on a condition that all the picked rows meet. */
  private require(condition: unknown, isKey: boolean): void {
    const node = innerNode(condition);
    const membership = node.body.not ? undefined : membershipOf(node);
    const column = membership && this.knowledge.columnOf(uncast(membership.operand));
    const test = { ...SELECTING, column: '', isKey };
    if (column) this.pass(column, { ...test, values: membership.values }, undefined);
    else this.lose(test, condition);
  }

  private pass(column: SourceColumn | undefined, test: KeyTest, at: number | undefined): boolean {
    if (column && test.isKey) this.knowledge.noteSelecting([column]);
    if (!column || (this.resolved.traits.makesNulls && test.values?.includes(''))) return this.lose(test);
    if (test.values) this.knowledge.learn(column, test);
    addTo(this.passed, column.source, { test: { ...test, column: column.column }, at });
    return true;
  }

  /** A test that cannot be followed. The columns that it rests on still select rows. */
  private lose(test: KeyTest, expression?: unknown): boolean {
    this.isBlind ||= test.isKey;
    if (test.isKey) this.knowledge.noteSelecting(this.knowledge.columnsIn(expression));
    this.selectBy(expression);
    return true;
  }

  /** A join may find no partner for the rows of a whole branch. */
  private selectByJoin({ on, using, kind }: JsonObject): void {
    const { sources, context } = this.resolved.scope;
    this.selectBy(on);
    const isNatural = String(kind).startsWith('Natural');
    for (const source of sources) {
      const { slots } = source.table;
      const names = isNatural
        ? slots.filter(isField).flatMap(({ name }) => name ?? [])
        : namesOf(using, context.dialect);
      for (const name of names) {
        const step = findColumn(slots, name, context.dialect)?.step;
        const column = step && this.knowledge.columnWith(step, name, [source]);
        if (column) this.selectByColumns([column]);
      }
    }
  }

  private selectBy(expression: unknown): void {
    this.selectByColumns(this.knowledge.columnsIn(expression));
  }

  private selectByColumns(columns: readonly SourceColumn[]): void {
    for (const { source, column } of columns) {
      const isTested = this.passed.get(source)?.some(({ test }) => test.column === column);
      if (!isTested) addTo(this.passed, source, { test: { ...SELECTING, column } });
    }
  }
}

/** The constants of the select list for each test: undefined where it has none, and false where one rules it out. */
function ownConstants({ slots, traits }: ResolvedSelect, { tests }: RowPick): (string | null | false | undefined)[] {
  return tests.map((test) => {
    const field = fieldAt(slots, test.column);
    const constant = field && isItem(field) ? constantOf(field.expression) : undefined;
    // A subtotal may blank even a constant.
    if (constant === undefined || (traits.makesNulls && traits.aggregates && test.values?.includes('')))
      return undefined;
    return constantFor(test, constant);
  });
}

/** The SELECT less what cannot give the picked rows. Null where it gives none of them. */
export function pickSelect(resolved: ResolvedSelect, pick: RowPick): Picked | null {
  const own = ownConstants(resolved, pick);
  if (own.includes(false)) return null;
  const constants = own.map((constant) => (typeof constant === 'string' ? constant : null));
  if (resolved.traits.makesRows && isSelective(pick)) return { ...unfollowed(resolved.table, pick), constants };

  const plan = new SelectPick(resolved, pick);
  const possible = pick.tests.every((test, at) => own[at] !== undefined || plan.follow(test, at));
  if (!possible || !plan.addOwnConditions()) return null;

  const picks = new Map<JsonObject | undefined, RowPick>();
  for (const source of resolved.scope.sources) {
    const { pick: ofSource, passed } = plan.pickFor(source);
    const picked = pickOnce(source.table, ofSource);
    if (!picked && passed.some(({ test, at }) => at !== undefined && test.values)) return null;
    // A total or an outer join has a row even where the SELECT's own conditions leave nothing of a source.
    picks.set(source.entry, picked ? ofSource : { ...withoutTests(ofSource), isBlind: true });
    passed.forEach(({ at }, position) => {
      if (at !== undefined) constants[at] = picked?.constants[position] ?? null;
    });
  }
  return { table: resolved.again(picks, plan.knowledge), constants };
}
