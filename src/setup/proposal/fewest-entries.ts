import { groupsOf } from '../../base/collections.js';
import { formatCell, templateOf } from '../../format/cell.js';
import type { Rule } from './candidates.js';
import type { FiledCell } from './filed-cells.js';

/** A line of the mapping, and the cells that it wins. */
export interface Entry {
  pattern: string;
  rule: Rule;
  cells: FiledCell[];
}

/** The pattern that a cell falls under at one level of the mapping's specificity. */
type Level = (cell: FiledCell) => string;
type RuleOf = (cell: FiledCell) => Rule | undefined;

const EVERY_CELL: Level = () => '*';
const TEMPLATE: Level = ({ table }) => `${templateOf(table)} *`;
const TABLE: Level = ({ table }) => `${table} *`;
const COLUMN: Level = ({ table, column, name }) => (column ? `${formatCell({ table, column })} *` : name);
const ROW: Level = ({ table, row, name }) => (row ? `${formatCell({ table, row })} *` : name);
const CELL: Level = ({ name }) => name;

const NARROWER = new Map([
  [EVERY_CELL, [TEMPLATE]],
  [TEMPLATE, [TABLE]],
  [TABLE, [COLUMN, ROW]],
  [COLUMN, [CELL]],
  [ROW, [CELL]],
]);

/** Of lists that are equally long, the first. */
const shortest = (options: Entry[][]): Entry[] => options.sort((a, b) => a.length - b.length)[0] ?? [];

/** The entries for the cells under one pattern, whose rule is `wider` unless an entry says otherwise. */
function entriesAt(level: Level, cells: [FiledCell, ...FiledCell[]], ruleOf: RuleOf, wider?: Rule): Entry[] {
  const byRule = [...groupsOf(cells, ruleOf)].sort(([, a], [, b]) => b.length - a.length);
  if (byRule.every(([rule]) => rule === wider || rule === undefined)) return [];
  const below = (rule?: Rule): Entry[][] =>
    (NARROWER.get(level) ?? []).map((next) =>
      [...groupsOf(cells, next).values()].flatMap((some) => entriesAt(next, some, ruleOf, rule)),
    );
  const rule = byRule[0]?.[0];
  // A pattern must not claim a cell that no rule reaches.
  if (!rule || rule === wider || byRule.some(([one]) => one === undefined)) return shortest(below(wider));
  const exceptions = shortest(below(rule));
  const excepted = new Set(exceptions.flatMap((entry) => entry.cells));
  const own = [{ pattern: level(cells[0]), rule, cells: cells.filter((cell) => !excepted.has(cell)) }, ...exceptions];
  // Of equally few entries, a template says more than `*`, and a single cell more than a pattern.
  const isNarrowBetter = level === EVERY_CELL || cells.length === 1;
  return shortest(isNarrowBetter ? [...below(wider), own] : [own, ...below(wider)]);
}

/** The fewest patterns that give each cell its rule, and no rule to a cell that has none. */
export function fewestEntries(cells: readonly FiledCell[], ruleOf: RuleOf, mayClaimAll: boolean): Entry[] {
  const level = mayClaimAll ? EVERY_CELL : TEMPLATE;
  return [...groupsOf(cells, level).values()].flatMap((some) => entriesAt(level, some, ruleOf));
}
