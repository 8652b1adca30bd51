import { canonicalJson } from '../../../base/json.js';
import { type Arm, membershipOf, uncast } from './constants.js';
import { admits, type Fate, type KeyTest } from './row-pick.js';
import { type Choices, resolvePath, type Scope, type Source, sourcesCalled } from './scope.js';
import type { Step } from './steps.js';
import { innerNode, nodeOf, nodesIn, pathOf, type SyntaxNode } from './syntax-tree.js';
import { findColumn, isField, placedFields } from './tables.js';

/** A column of one entry of FROM. */
export interface SourceColumn {
  source: Source;
  column: string | number;
}

type Truth = boolean | undefined;

const not = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);

function anyOf(truths: readonly Truth[]): Truth {
  if (truths.includes(true)) return true;
  return truths.includes(undefined) ? undefined : false;
}

/** A condition's tree without its places in the text, so that the same condition written twice is equal. */
function wordingOf(condition: unknown): string {
  return canonicalJson(JSON.parse(JSON.stringify(condition, (key, value) => (key === 'span' ? undefined : value))));
}

/** What is known of the rows that one SELECT reads for a pick, and so which of its conditions hold. */
export class RowKnowledge implements Choices {
  /** Set where one row is taken and nothing says which. Any arm that tests for a constant may then be another row's. */
  doubtsSelectors = false;
  private readonly tests: (SourceColumn & { test: KeyTest })[] = [];
  private readonly selecting: SourceColumn[] = [];
  private readonly assumed = new Map<string, boolean>();
  private readonly scope: Scope;

  constructor(scope: Scope) {
    this.scope = scope;
  }

  /** The one source that has this step as a column. A table that is joined to itself has it twice. */
  columnWith(step: Step, name: string | null, sources = this.scope.sources): SourceColumn | undefined {
    const found = sources.flatMap((source): SourceColumn | [] => {
      const { slots } = source.table;
      const position = placedFields(slots).findIndex((field) => field.step === step);
      if (position >= 0) return { source, column: position };
      const column = slots.filter(isField).find((field) => field.step === step)?.name ?? name;
      const isOwn = column !== null && findColumn(slots, column, this.scope.context.dialect)?.step === step;
      return isOwn ? { source, column } : [];
    });
    return found.length === 1 ? found[0] : undefined;
  }

  columnOf(node: SyntaxNode): SourceColumn | undefined {
    const path = pathOf(node, this.scope.context.dialect);
    if (!path) return undefined;
    const sources = path.length > 1 ? sourcesCalled(this.scope, path.slice(0, -1)) : this.scope.sources;
    return this.columnWith(resolvePath(path, this.scope), path.at(-1) ?? null, sources);
  }

  /** Those that a subquery names count too, since it may be correlated. */
  columnsIn(expression: unknown): SourceColumn[] {
    if (typeof expression !== 'object' || expression === null) return [];
    const node = nodeOf(expression);
    if (node.kind === 'column') return [this.columnOf(node) ?? []].flat();
    return Object.values(expression).flatMap((child) => this.columnsIn(child));
  }

  learn(column: SourceColumn, test: KeyTest): void {
    this.tests.push({ ...column, test });
  }

  /** Notes columns whose values differ between the picked rows and the others. */
  noteSelecting(columns: readonly SourceColumn[]): void {
    this.selecting.push(...columns);
  }

  assume(condition: unknown, holds: boolean): void {
    this.assumed.set(wordingOf(condition), holds);
  }

  /** False also for a condition that is NULL, so under NOT only what is known of values counts. */
  holds(condition: unknown): Truth {
    const assumed = this.assumed.size > 0 ? this.assumed.get(wordingOf(condition)) : undefined;
    return assumed ?? (this.tests.length > 0 ? this.truthOf(condition) : undefined);
  }

  /** For each arm, whether the picked rows take it. */
  fatesOf(arms: readonly Arm[]): Fate[] {
    let rest: Fate = 'certain';
    return arms.map(({ condition }): Fate => {
      if (rest === 'out' || condition === undefined) return rest;
      const holds = this.holds(condition);
      if (holds === false) return 'out';
      if (holds === undefined && this.selects(condition)) rest = 'possible';
      const own = rest;
      if (holds) rest = 'out';
      return own;
    });
  }

  /** Whether an expression depends on which row is picked. */
  selects(expression: unknown): boolean {
    if (this.doubtsSelectors && nodesIn(expression).some(membershipOf)) return true;
    if (this.selecting.length === 0) return false;
    return this.columnsIn(expression).some((column) => this.selecting.some((other) => isSame(column, other)));
  }

  private truthOf(condition: unknown): Truth {
    const node = innerNode(condition);
    const { kind, body } = node;
    if (kind === 'not') return not(this.truthOf(body.this));
    if (kind === 'or') return anyOf([this.truthOf(body.left), this.truthOf(body.right)]);
    if (kind === 'and') return not(anyOf([not(this.truthOf(body.left)), not(this.truthOf(body.right))]));
    if (kind === 'neq') return not(this.truthOf({ eq: body }));
    const membership = membershipOf(node);
    const column = membership && this.columnOf(uncast(membership.operand));
    const test = column && this.tests.find((known) => isSame(known, column))?.test;
    // An empty value may be NULL, for which neither a comparison nor its opposite holds.
    if (!membership || !test?.values || test.values.includes('')) return undefined;
    const found = anyOf(membership.values.map((value) => admits(test, value)));
    const truth = found && test.values.length > 1 ? undefined : found;
    return body.not ? not(truth) : truth;
  }
}

function isSame(a: SourceColumn, b: SourceColumn): boolean {
  return a.source === b.source && String(a.column).toLowerCase() === String(b.column).toLowerCase();
}
