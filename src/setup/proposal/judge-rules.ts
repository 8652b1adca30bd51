import { addTo, distinct, groupsOf, remembered } from '../../base/collections.js';
import { headerKey } from '../../base/tables/headers.js';
import { placeholdersIn } from '../../evidence/mapping/placeholders.js';
import { cellKey, parseCell, templateOf } from '../../format/cell.js';
import type { TemplateNames } from '../../format/template-names.js';
import { type Candidate, candidatesFor, namesTemplate, type Rule } from './candidates.js';
import type { FiledCell } from './filed-cells.js';
import type { ExportCell, MartExport } from './read-export.js';
import { RuleTrials, type Trial } from './try-rule.js';

/**
 * What speaks for a rule: enough to write it, or only its values, or only its names.
 * Enough is names that say which cell it is, with an agreeing amount other than 0. Without such names, the rule must
 * explain most of a table, row or column, with two or more different amounts.
 */
export type Support = 'enough' | 'values' | 'names';

/** The rule that fits a cell best. */
export interface Choice {
  rule: Rule;
  support: Support;
  isExplained: boolean;
  /** Another rule that is as well supported. */
  rival?: Rule;
}

/** What names can be compared with. */
export interface Names {
  templates: TemplateNames;
  /** dbt's description of a mart's column. */
  descriptionOf(table: string, column: string): string | undefined;
}

interface Claim extends Choice {
  trial: Trial;
  /** The names say that the rule is about this cell. */
  isNamed: boolean;
}

const AXES = ['row', 'column', 'sheet'] as const;
type Axis = (typeof AXES)[number];
const CELL_IN_TEXT = /\b[a-z]{1,2}[ _]?\d\d\.\d\d(?:\.[a-z])?(?:[ ,]+(?:r|row|c|col|column) ?\d{2,4}){1,2}/gi;
const SUPPORTS: Support[] = ['enough', 'values', 'names'];

/** The cells that a rule tells apart are judged together: those of one table that agree in the axes it leaves open. */
function batchKey(cell: FiledCell, open: readonly Axis[]): string {
  return [cell.table, ...open.map((axis) => cell[axis])].join(' ');
}

/** Whether a column's name, or dbt's description of it, says which cell it is. */
function namesCell({ mart, column }: Rule, cell: FiledCell, names: Names): boolean {
  if (headerKey(column) === headerKey(names.templates.label(cell.name) ?? '\0')) return true;
  const { table, row, column: code } = cell;
  const [, written] = /(?<![a-z])r(?:ow)?_?(\d+)/i.exec(column) ?? [];
  if (namesTemplate(`${mart.table} ${column}`, table) && Number(written) === Number(row)) return true;
  const described = [...(names.descriptionOf(mart.table, column) ?? '').matchAll(CELL_IN_TEXT)];
  const keys = described.flatMap(([text]) => parseCell(text) ?? []).map(cellKey);
  const template = templateOf(table);
  const spellings = [table, template].flatMap((name) => [
    { table: name, row },
    { table: name, row, column: code },
  ]);
  return keys.length === 1 && spellings.map(cellKey).includes(keys[0] ?? '');
}

/** Makes each rule's claims on the cells. A rule is tried only where its values or names suggest it. */
class Judge {
  private readonly batches = new Map<string, Map<string, FiledCell[]>>();
  private readonly batchCounts = new Map<string, Map<string, unknown[]>>();
  private readonly cells: readonly FiledCell[];
  private readonly names: Names;

  constructor(cells: readonly FiledCell[], names: Names) {
    this.cells = cells;
    this.names = names;
  }

  claims(rule: Candidate, trials: RuleTrials): Claim[] {
    const used = new Set([rule.column, ...Object.values(rule.where)].flatMap(placeholdersIn));
    const open = used.has('datapoint') ? [] : AXES.filter((axis) => !used.has(axis));
    const picksTable = ['template', 'table', 'datapoint'].some((name) => used.has(name));
    const all = remembered(this.batches, open.join(), () => groupsOf(this.cells, (cell) => batchKey(cell, open)));
    const ofTables = remembered(this.batchCounts, open.join(), () =>
      groupsOf(all.values(), ([cell]) => cell?.table ?? ''),
    );
    const suggested = distinct([...rule.cells].map((cell) => batchKey(cell, open)));
    const isWhole = (table: string) => ofTables.get(table)?.length === 1;
    const unsuggested = [...all].filter(([, [cell]]) => picksTable && cell && isWhole(cell.table)).map(([key]) => key);
    const tried = distinct([...suggested, ...unsuggested]).map((key) =>
      (all.get(key) ?? []).flatMap((cell) => trials.of(rule, cell) ?? []),
    );
    const hasAgreed = tried.flat().some(({ amounts }) => amounts.length > 0);

    const claims = tried.flatMap((batch): Claim[] => {
      const cell = batch[0]?.cell;
      if (!cell) return [];
      const amounts = new Set(batch.flatMap((trial) => trial.amounts));
      const isMostly = batch.filter(({ isExplained }) => isExplained).length * 2 > batch.length;
      const isAddressed =
        isWhole(cell.table) && (picksTable || namesTemplate(`${rule.mart.table} ${rule.column}`, cell.table));
      const isNamed = isAddressed || (batch.length === 1 && namesCell(rule, cell, this.names));
      const isBorneOut = picksTable && isAddressed ? hasAgreed : amounts.size > 0;
      const isEnough = isNamed ? isBorneOut : amounts.size > 1 && isMostly;
      const doubt = isNamed ? 'names' : 'values';
      const kept = isEnough || isNamed ? batch : batch.filter((trial) => trial.isExplained && trial.amounts.length > 0);
      const support = isEnough ? 'enough' : doubt;
      return kept.map((trial) => ({ rule, trial, isNamed, isExplained: trial.isExplained, support }));
    });
    return claims;
  }
}

/** Two cells that hold equal values both fit one place of an export. Without a name, nothing says whose it is. */
function doubtSharedPlaces(claims: readonly Claim[]): void {
  const readers = new Map<ExportCell, Claim[]>();
  for (const claim of claims)
    if (claim.support === 'enough') for (const place of claim.trial.places) addTo(readers, place, claim);
  for (const sharing of readers.values()) {
    const facts = new Set(sharing.map(({ trial: { cell } }) => cell.facts[0]?.kind.datapoint ?? cell.name));
    if (facts.size > 1) for (const claim of sharing) if (!claim.isNamed) claim.support = 'values';
  }
}

/** For each cell, the best supported of the rules that reach it. Of equals, that which explains most of the filing. */
export function chooseRules(marts: readonly MartExport[], cells: readonly FiledCell[], names: Names) {
  const judge = new Judge(cells, names);
  const claims = marts.flatMap((mart) => {
    const trials = new RuleTrials(mart);
    return candidatesFor(mart, cells).flatMap((rule) => judge.claims(rule, trials));
  });
  doubtSharedPlaces(claims);
  const explained = groupsOf(
    claims.filter(({ isExplained, support }) => isExplained && support === 'enough'),
    ({ rule }) => rule,
  );
  const reachOf = ({ rule }: Claim): number => explained.get(rule)?.length ?? 0;
  const byMerit = (a: Claim, b: Claim): number =>
    SUPPORTS.indexOf(a.support) - SUPPORTS.indexOf(b.support) ||
    Number(b.isNamed) - Number(a.isNamed) ||
    Number(b.isExplained) - Number(a.isExplained);
  const choices = new Map<FiledCell, Choice>();
  for (const [cell, own] of groupsOf(claims, ({ trial }) => trial.cell)) {
    const [best, ...others] = own.sort((a, b) => byMerit(a, b) || reachOf(b) - reachOf(a));
    const readsElsewhere = ({ trial }: Claim) => trial.places[0] !== best.trial.places[0];
    const rival = others.find((other) => byMerit(best, other) === 0 && readsElsewhere(other))?.rule;
    // Values alone cannot choose between two columns that hold the same.
    const support = rival && !best.isNamed ? 'values' : best.support;
    if (support !== 'values' || best.isExplained)
      choices.set(cell, { rule: best.rule, support, isExplained: best.isExplained, rival });
  }
  return choices;
}
