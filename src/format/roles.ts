import type { Role } from './generated/types.js';

/** `unknown` may be a value, so it outranks every role that only selects rows. */
const STRONGEST_FIRST: Role[] = ['value', 'unknown', 'condition', 'filter', 'join', 'group', 'window'];

/** A role that a later release added counts as `unknown`. */
function rankOf(role: Role): number {
  return STRONGEST_FIRST.indexOf(STRONGEST_FIRST.includes(role) ? role : 'unknown');
}

export function compareRoles(a: Role, b: Role): number {
  return rankOf(a) - rankOf(b);
}

export function strongerRole(a: Role | undefined, b: Role): Role {
  return a !== undefined && compareRoles(a, b) <= 0 ? a : b;
}

/** The role in the result of an input that feeds, as `upstream`, a column whose own role is `downstream`. */
export function roleThrough(downstream: Role, upstream: Role): Role {
  if (downstream === 'value') return upstream;
  return downstream === 'unknown' && upstream !== 'value' ? upstream : downstream;
}

/** Whether an input's amount flows into the result, or may. The other roles only select rows. */
export function mayCarryAmount({ role }: { role: Role }): boolean {
  return compareRoles(role, 'unknown') <= 0;
}
