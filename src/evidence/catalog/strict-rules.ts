// Allow-list rules that refuse a value of another type: leaving it out would turn a tag or a policy into "none".

import { CREDENTIALS, REMOVED, withoutCredentials } from '../../base/credentials.js';
import { EvidenceError } from '../../base/errors.js';
import { compareText, isObject, jsonBytes } from '../../base/json.js';
import type { Screened } from '../../base/source-file.js';
import { fields, keyed, list, type Rule } from '../allow-list.js';

const MAIL_DOMAIN = String.raw`@[\p{L}\p{N}-]{1,63}(?:\.[\p{L}\p{N}-]{1,63}){0,8}\.\p{L}{2,24}`;
const MAIL_ADDRESS = new RegExp(String.raw`[\p{L}\p{N}._%+-]{1,64}${MAIL_DOMAIN}`, 'gu');
const ACCOUNT_DOMAIN = new RegExp(MAIL_DOMAIN, 'gu');
// OpenMetadata's sanitiser stores these two signs as character references.
const ESCAPED_AT = /&#0*64;|&#x0*40;|&commat;/gi;
const ESCAPED_EQUALS = /&#0*61;/g;

/** A rule's objection, before it is known which file it is about. */
export class Misfit extends Error {
  constructor(place: string, problem: string) {
    super(`${place || 'the content'} ${problem}`);
  }
}

/** Applies the rules to a JSON document. `fix` is the sentence that ends a refusal. */
export function screenJson(source: string, content: unknown, rule: Rule, fix: string): Screened {
  const removed = new Set<string>();
  try {
    const bytes = jsonBytes(rule(content, '', removed));
    return { bytes, extension: 'json', removed: [...removed].sort(compareText) };
  } catch (cause) {
    if (!(cause instanceof Misfit)) throw cause;
    throw new EvidenceError('INPUT_UNREADABLE', `${source}: ${cause.message}. ${fix}`, { cause });
  }
}

/** Text without credentials and e-mail addresses. An `account` is a user's name, and keeps its part before the `@`. */
export function screenText(value: string, content: 'text' | 'account', removed: Set<string>): string {
  const plain = value.replace(ESCAPED_AT, '@').replace(ESCAPED_EQUALS, '=');
  const unescaped = plain.replaceAll('&amp;', '&');
  const open = withoutCredentials(unescaped);
  const safe = open === unescaped ? plain : open;
  if (safe !== plain) removed.add(CREDENTIALS);
  if (!safe.includes('@')) return safe;
  const kept =
    content === 'account' ? safe.replace(ACCOUNT_DOMAIN, `@${REMOVED}`) : safe.replace(MAIL_ADDRESS, REMOVED);
  if (kept !== safe) removed.add('e-mail addresses');
  return kept;
}

function requiring(what: string, fits: (value: unknown) => boolean, rule: Rule): Rule {
  return (value, place, removed) => {
    if (value === null) return null;
    if (!fits(value)) throw new Misfit(place, `must be ${what}`);
    return rule(value, place, removed);
  };
}

const isSingle = (value: unknown) => typeof value !== 'object';

function single(content: 'text' | 'account'): Rule {
  return requiring('a single value', isSingle, (value, _, removed) => screenText(String(value), content, removed));
}

export const aText = single('text');
export const anAccount = single('account');

export const aFlag = requiring(
  'true or false',
  (value) => isSingle(value) && /^(?:true|false)$/i.test(String(value)),
  (value) => String(value).toLowerCase() === 'true',
);

export const aNumber = requiring(
  'a number',
  (value) => isSingle(value) && String(value).trim() !== '' && Number.isFinite(Number(String(value))),
  (value) => Number(value),
);

export function aListOf(rule: Rule): Rule {
  return requiring('a list', Array.isArray, list(rule));
}

export function anObject(rules: Record<string, Rule>): Rule {
  return requiring('an object', isObject, fields(rules));
}

export function aMapOf(rule: Rule): Rule {
  return requiring('an object', isObject, keyed(rule));
}
