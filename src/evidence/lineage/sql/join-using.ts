import { distinct } from '../../../base/collections.js';
import { asText, type JsonObject } from '../../../base/json.js';
import type { Dialect } from './dialects.js';
import type { Joined } from './joined.js';
import { missingColumn, unknownKeys } from './problems.js';
import type { Slot } from './slots.js';
import { allOf, link } from './steps.js';
import { namesOf } from './syntax-tree.js';
import { fieldsNamed, findColumn, isField, isRest } from './tables.js';

/** A join with USING or NATURAL, whose keys appear once in `*`. */
export function joinUsing(left: Joined, right: Joined, join: JsonObject, dialect: Dialect): Joined {
  const kind = asText(join.kind) ?? '';
  const both = [...left.slots, ...right.slots];
  const rows = [...left.rows, ...right.rows];
  const natural = kind.startsWith('Natural');
  if (natural && both.some(isRest)) rows.push(link(unknownKeys(both)));
  const names = natural ? sharedNames(left.slots, right.slots, dialect) : namesOf(join.using, dialect);
  const keys = names.map((name) => {
    const sideOf = ({ slots }: Joined) => findColumn(slots, name, dialect)?.step ?? missingColumn(name);
    const [ofLeft, ofRight] = [sideOf(left), sideOf(right)];
    rows.push(link(ofLeft, 'join'), link(ofRight, 'join'));
    const step = /Full|Outer/.test(kind) ? allOf([ofLeft, ofRight]) : kind.includes('Right') ? ofRight : ofLeft;
    const replaces = [left, right].flatMap(({ slots }) => fieldsNamed(slots, name, dialect));
    return { name, step, replaces };
  });
  const keyFor = (slot: Slot) => keys.find(({ replaces }) => isField(slot) && replaces.includes(slot));
  const others = both.filter((slot) => !keyFor(slot));
  // DuckDB leaves each key where the left table has it; the standard puts the keys first.
  const inPlace = [...left.slots.map((slot) => keyFor(slot) ?? slot), ...keys, ...others];
  const slots = dialect.grammar === 'duckdb' ? distinct(inPlace) : [...keys, ...others];
  return { sources: [...left.sources, ...right.sources], slots, rows };
}

function sharedNames(left: readonly Slot[], right: readonly Slot[], dialect: Dialect): string[] {
  return left.filter(isField).flatMap(({ name }) => (name && fieldsNamed(right, name, dialect).length > 0 ? name : []));
}
