import { distinct } from '../../../base/collections.js';
import { listed } from '../../../base/wording.js';
import type { Slot } from './slots.js';
import { leaf, type Step } from './steps.js';

const WITH_DBT = '(with dbt, run `dbt docs generate` before the build)';
const REFRESH = `Refresh the recorded schemas ${WITH_DBT}.`;

function problem(what: string, fix: string): Step {
  return leaf({ problem: `${what} ${fix}` });
}

function orRecord(fix: string, slots: readonly Slot[]): string {
  const tables = distinct(slots.flatMap((slot) => ('of' in slot ? slot.of : [])));
  return tables.length > 0 ? `${fix}, or record all columns of ${listed(tables)} ${WITH_DBT}.` : `${fix}.`;
}

export function notUnderstood(what: string): Step {
  return problem(`The SQL uses ${what}, which is not traced.`, 'Rewrite that part, or declare the hop in the mapping.');
}

export function unknownFunction(name: string): Step {
  const what = `The SQL calls ${name}, which is not a known built-in function and may read other tables.`;
  return problem(what, 'Write its logic in the query, emit a columnLineage facet, or declare the hop in the mapping.');
}

export function variableOrColumn(name: string, slots: readonly Slot[]): Step {
  return problem(`${name} may be a variable or a column of a table.`, orRecord('Select it in an earlier CTE', slots));
}

export function unsettled(name: string, slots: readonly Slot[]): Step {
  const fix = orRecord('Qualify it with its table, list the columns in place of *', slots);
  return problem(`The SQL does not show which table the column ${name} comes from.`, fix);
}

export function ambiguous(name: string): Step {
  return problem(`Several columns are named ${name}.`, 'Qualify it with its table, or give each its own alias.');
}

export function unnamed(name: string): Step {
  return problem(`The column ${name} may be an expression without an alias.`, 'Name each expression with AS.');
}

export function missingColumn(name: string): Step {
  return problem(`The SQL reads ${name}, which is not among the known columns of its tables.`, REFRESH);
}

export function aliasOrColumn(name: string, slots: readonly Slot[]): Step {
  const fix = orRecord('Compute it in an earlier CTE', slots);
  return problem(`${name} may be an alias of the select list or a column of a table.`, fix);
}

export function rowOrColumn(name: string, slots: readonly Slot[]): Step {
  const fix = orRecord('Qualify it with its table', slots);
  return problem(`${name} may be a column or the whole row of the table of that name.`, fix);
}

export function unknownPositions(use: string, slots: readonly Slot[]): Step {
  const fix = orRecord('List the columns by name', slots);
  return problem(`${use} takes columns by position, and their order is not known.`, fix);
}

export function countsDiffer(use: string): Step {
  return problem(`${use} takes columns by position, and by the known schemas their numbers differ.`, REFRESH);
}

export function unknownKeys(slots: readonly Slot[]): Step {
  return problem('A NATURAL JOIN compares columns that are not known.', orRecord('Write USING', slots));
}

export function neverSet(table: string): Step {
  return problem(
    `No statement sets this column of ${table}.`,
    'List it in the INSERT, or declare the hop in the mapping.',
  );
}

export function unknownGroups(slots: readonly Slot[]): Step {
  return problem('A PIVOT groups by columns that are not known.', orRecord('Select its columns in a subquery', slots));
}
