import { remembered } from '../../../base/collections.js';
import { compareText } from '../../../base/json.js';
import type { Role } from '../../../format/generated/types.js';
import { pickKey, type RowPick } from './row-pick.js';
import type { SqlColumn, SqlFilter, SqlInput, SqlRelation } from './statement.js';
import type { Excerpt } from './tokens.js';

export interface Link {
  to: Step;
  role: Role;
}

/** A node of a statement's dependency graph: an expression, a query's choice of rows, or a real column. */
export interface Step {
  /** Worked out on first use, so that a CTE can refer to itself and a long chain needs no deep stack. */
  links(): readonly Link[];
  /** `weak` inputs say only that the table's rows matter, and give way to any other input from that table. */
  input?: { relation: SqlRelation; column: string | null; weak?: boolean; pick?: RowPick | undefined };
  /** What it leads to may feed only other rows than those that are picked. */
  isPossible?: boolean;
  problem?: string;
  filters?: readonly SqlFilter[];
  selectsRows?: boolean;
  /** It puts several columns into one value. */
  packs?: 'record' | 'list';
  /** Where it takes a part of a value: that value. */
  whole?: readonly Link[];
  /** `copies` where the step only repeats a column under its own name. */
  written?: { whole: Excerpt; expression: string; copies: boolean };
}

type Details = Omit<Step, 'links'>;

export function step(findLinks: () => readonly Link[], details: Details = {}): Step {
  let links: readonly Link[] | undefined;
  return { links: () => (links ??= findLinks()), ...details };
}

const noLinks = (): Link[] => [];

export function leaf(details: Details): Step {
  return { links: noLinks, ...details };
}

export function link(to: Step, role: Role = 'value'): Link {
  return { to, role };
}

export function possibly(to: Step): Step {
  return step(() => [link(to)], { isPossible: true });
}

/** For a step that is shown exactly as it is written. */
export function quoting(whole: Excerpt): Step['written'] {
  return { whole, expression: whole.text, copies: false };
}

export function allOf(steps: readonly Step[]): Step {
  return step(() => steps.map((each) => link(each)));
}

/** Visits depth first without recursion. `enter` returns what to visit next; `leave` runs after all of that. */
function walk<T>(start: T, enter: (visit: T) => T[] | undefined, leave: (visit: T) => void): void {
  const stack = [{ visit: start, entered: false }];
  for (let top = stack.pop(); top; top = stack.pop()) {
    if (top.entered) {
      leave(top.visit);
      continue;
    }
    const next = enter(top.visit);
    if (!next) continue;
    stack.push({ visit: top.visit, entered: true });
    for (const visit of next.toReversed()) stack.push({ visit, entered: false });
  }
}

function firstVisits<State>(): (to: Step, state: State) => boolean {
  const seen = new Map<State, Set<Step>>();
  return (to, state) => {
    const steps = remembered(seen, state, () => new Set<Step>());
    if (steps.has(to)) return false;
    steps.add(to);
    return true;
  };
}

interface Found {
  input: SqlInput;
  weak: boolean | undefined;
}

/** Everything that a column depends on. Each step is visited at most twice for each role: as certain and as possible. */
export function columnFrom(root: Step): SqlColumn {
  const [isFirstCertain, isFirstPossible] = [firstVisits<Role>(), firstVisits<Role>()];
  const found: Found[] = [];
  const filters = new Map<string, SqlFilter>();
  const certain = new Set<Step>();
  let problem: string | undefined;
  walk<Link & { isPossible?: boolean }>(
    link(root),
    (visit) => {
      const { to } = visit;
      // A WHERE column is a filter however its query is reached. Elsewhere the use nearest the result decides.
      const role = to.selectsRows ? 'value' : visit.role;
      const isPossible = visit.isPossible || to.isPossible;
      problem ??= to.problem;
      if (problem !== undefined || !(isPossible ? isFirstPossible : isFirstCertain)(to, role)) return undefined;
      if (!isPossible) certain.add(to);
      if (to.input) found.push(foundAt(to.input, role, isPossible));
      return to.links().map((next) => ({ to: next.to, role: role === 'value' ? next.role : role, isPossible }));
    },
    ({ to }) => {
      for (const filter of to.filters ?? []) {
        const key = `${filter.kind} ${filter.text}`;
        if (certain.has(to)) filters.set(key, filter);
        else if (!filters.has(key)) filters.set(key, { ...filter, possible: true });
      }
    },
  );
  if (problem !== undefined) return { status: 'unresolved', reason: problem };
  return {
    status: 'resolved',
    expression: expressionOf(root, certain),
    inputs: tidy(found),
    filters: [...filters.values()],
  };
}

function foundAt(read: NonNullable<Step['input']>, role: Role, isPossible: boolean | undefined): Found {
  const input: SqlInput = { relation: read.relation, column: read.column, role };
  if (read.pick) input.pick = read.pick;
  if (isPossible) input.possible = true;
  return { input, weak: read.weak };
}

function tidy(found: readonly Found[]): SqlInput[] {
  const named = new Set(found.filter(({ weak }) => !weak).map(({ input }) => input.relation));
  const inputs = new Map<string, SqlInput>();
  for (const { weak, input } of found) {
    const { relation, column, role, pick, possible } = input;
    if (weak && named.has(relation)) continue;
    const rank = role === 'value' ? 0 : 1;
    const key = `${rank}\0${relation.parts.join('.')}\0${column ?? ''}\0${role}\0${pick ? pickKey(pick) : ''}`;
    if (!possible || !inputs.has(key)) inputs.set(key, input);
  }
  return [...inputs].sort(([a], [b]) => compareText(a, b)).map(([, input]) => input);
}

export const IN_POSSIBLE_BRANCH = '/* may not apply to this row */';

interface TextVisit {
  to: Step;
  /** The nearest step after this one that is shown. */
  shown?: Excerpt;
  /** How the column was last written, while it has only been copied. */
  copied?: string;
}

/** The steps that compute a column, first to last. A lone step is given without its alias. */
function expressionOf(root: Step, certain: ReadonlySet<Step>): string {
  const isFirst = firstVisits<boolean>();
  const texts = new Map<string, string>();
  const certainTexts = new Set<string>();
  const shownBy = ({ to: { written }, shown }: TextVisit) => {
    const quotedAlready = written && shown && shown.start <= written.whole.start && written.whole.end <= shown.end;
    return written?.copies || quotedAlready ? undefined : written;
  };
  walk<TextVisit>(
    { to: root },
    (visit) => {
      if (visit.to.selectsRows || !isFirst(visit.to, visit.shown === undefined)) return undefined;
      const shown = shownBy(visit)?.whole ?? visit.shown;
      const copied = visit.to.written?.expression ?? visit.copied;
      return visit.to.links().map(({ to }) => ({ to, shown, copied }));
    },
    (visit) => {
      const written = shownBy(visit);
      const column = visit.shown ? undefined : visit.to.input?.column;
      const text = written ? written.whole.text : column && (visit.copied ?? column);
      if (!text) return;
      texts.set(text, written?.expression ?? text);
      if (certain.has(visit.to)) certainTexts.add(text);
    },
  );
  if (texts.size === 1) return [...texts.values()].join();
  return [...texts.keys()].map((text) => (certainTexts.has(text) ? text : `${text} ${IN_POSSIBLE_BRANCH}`)).join(';\n');
}
