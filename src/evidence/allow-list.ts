import { screenAddress, screenName } from '../base/addresses.js';
import { REMOVED, withoutCredentials } from '../base/credentials.js';
import { asObject, isObject, type JsonObject, setMember } from '../base/json.js';
import { isDate } from '../base/time.js';

/** Returns what may be stored of a value, or undefined for nothing. Adds the places it drops to `removed`. */
export type Rule = (value: unknown, place: string, removed: Set<string>) => unknown;

const NUMERIC = /^(?:-?Infinity|NaN|-?\d{1,40}(?:\.\d{1,40})?(?:[eE][+-]?\d{1,3})?)$/;

function isEmpty(value: unknown): boolean {
  if (typeof value === 'object' && value !== null) return Object.keys(value).length === 0;
  return value === null || value === undefined || value === '';
}

export const nothing: Rule = (value, place, removed) => {
  if (!isEmpty(value)) removed.add(place);
  return undefined;
};

/** Keeps the values that pass the test. */
export function only(test: (value: unknown) => boolean): Rule {
  return (value, place, removed) => (test(value) ? value : nothing(value, place, removed));
}

const isNumeric = (value: unknown) => typeof value === 'number' || (typeof value === 'string' && NUMERIC.test(value));
const isDated = (value: unknown) => typeof value === 'string' && isDate(value.slice(0, 10)) && value.length <= 35;

export const flag = only((value) => typeof value === 'boolean');
export const numeric = only(isNumeric);
export const dated = only(isDated);
export const numericOrDated = only((value) => isNumeric(value) || isDated(value));

function screenedBy(screen: (value: string) => string): Rule {
  return (value, place, removed) => {
    if (typeof value !== 'string') return nothing(value, place, removed);
    const clean = screen(value);
    if (clean !== value) removed.add(`${place} (credentials)`);
    return clean;
  };
}

export const text = screenedBy(withoutCredentials);
/** A namespace or a URL. */
export const address = screenedBy(screenAddress);
/** The name of a dataset or job, which may carry an address. */
export const nameOrAddress = screenedBy(screenName);

/** Keeps the fact that a value was there, and none of it. */
export const presence: Rule = (value, place, removed) => {
  if (isEmpty(value) || value === false) return undefined;
  if (value !== REMOVED) removed.add(place);
  return REMOVED;
};

export function list(rule: Rule): Rule {
  return (value, place, removed) =>
    Array.isArray(value)
      ? value.map((item) => rule(item, `${place}[]`, removed) ?? null)
      : nothing(value, place, removed);
}

function members(ruleOf: (key: string) => [label: string, rule: Rule]): Rule {
  return (value, place, removed) => {
    if (!isObject(value)) return nothing(value, place, removed);
    const kept: JsonObject = {};
    for (const key of Object.keys(value)) {
      const [label, rule] = ruleOf(key);
      const inner = rule(value[key], place ? `${place}.${label}` : label, removed);
      if (inner !== undefined) setMember(kept, key, inner);
    }
    return kept;
  };
}

/** How a dropped field is recorded. A name that does not look like a field's could be content itself. */
export function fieldLabel(name: string): string {
  return /^[a-z][A-Za-z_-]{0,49}$/.test(name) ? name : '*';
}

/** An object's named members. Where users choose the other keys (`unnamed`), not even those keys are recorded. */
export function fields(rules: Record<string, Rule>, others: 'named' | 'unnamed' = 'named'): Rule {
  const known = new Map(Object.entries(rules));
  return members((key) => {
    const rule = known.get(key);
    if (rule) return [key, rule];
    return [others === 'named' ? fieldLabel(key) : '*', nothing];
  });
}

/** An object keyed by ids or names. */
export function keyed(rule: Rule): Rule {
  return members(() => ['*', rule]);
}

/** A rule that depends on the object it is applied to. */
export function depending(choose: (value: JsonObject) => Rule): Rule {
  return (value, place, removed) => choose(asObject(value))(value, place, removed);
}
