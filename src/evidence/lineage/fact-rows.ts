import { remembered } from '../../base/collections.js';
import { type Gap, gap } from '../../format/notices.js';
import type { RowCondition } from '../mapping/row-conditions.js';
import { ALL_ROWS, isUnmet, type KeyTest, type RowPick } from './sql/row-pick.js';

/** Which rows of a mart some facts take. */
export interface FactRows {
  conditions: readonly RowCondition[];
  /** Something besides the conditions tells the facts' rows apart, such as a counterparty, or a cell without `where`. */
  hasOtherKeys: boolean;
}

export const WHOLE_COLUMN: FactRows = { conditions: [], hasOtherKeys: false };

/** Stands for every value that the SQL never mentions. */
const ANY_OTHER = '\0other';

function testOf({ column, value, comparison, isShared }: RowCondition): KeyTest {
  return { column, values: [value], comparison, isKey: !isShared };
}

/**
 * Turns the rows of facts into picks. Thousands of cells differ only in codes that come from data. A survey finds the
 * constants that each key is compared with, so that all other values share one pick.
 */
export class FactPicks {
  private readonly met = new Map<string, Set<string>>();
  private readonly surveyed = new Set<string>();

  /** `survey` must follow the pick through the whole lineage of the mart column that `subject` names. */
  pickOf({ conditions, hasOtherKeys }: FactRows, subject: string, survey: (pick: RowPick) => void): RowPick {
    if (conditions.length === 0 && !hasOtherKeys) return ALL_ROWS;
    const pickWith = (tests: KeyTest[]): RowPick => ({ tests, takesOne: true, isBlind: hasOtherKeys });
    const tests = conditions.map(testOf);
    const metBy = ({ column }: KeyTest): Set<string> => remembered(this.met, String(column), () => new Set());

    const shape = tests.map(({ column, comparison, isKey }) => `${column}\0${comparison}\0${isKey}`);
    const key = `${subject}\0${hasOtherKeys}\0${shape.join('\0')}`;
    if (tests.length > 0 && !this.surveyed.has(key)) {
      this.surveyed.add(key);
      survey(pickWith(tests.map((test) => ({ ...test, values: [`\0${test.column}`], met: metBy(test) }))));
    }
    const shared = (test: KeyTest): KeyTest =>
      test.values?.every((value) => isUnmet(value, metBy(test))) ? { ...test, values: [ANY_OTHER] } : test;
    return pickWith(tests.map(shared));
  }
}

/** One gap for a mart, however many cells it concerns. */
export function rowNotProduced(table: string, conditions: readonly RowCondition[]): Gap {
  const columns = conditions.map(({ column }) => column).join(', ');
  const message = `The SQL behind ${table} cannot give a row with the ${columns} that the mapping asks for. Every branch is shown as a possible source.`;
  const remedy =
    "Compare `where` in the mapping with the constants in the mart's SQL, or map the cell to its own mart.";
  return gap('ROW_NOT_PRODUCED', table, message, remedy);
}
