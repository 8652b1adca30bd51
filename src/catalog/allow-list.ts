import { withoutCredentials } from '../model/credentials.js';
import { EvidenceError } from '../model/errors.js';
import { compareText, isObject, type JsonObject } from '../model/json.js';
import type { InputFile } from '../model/source-file.js';
import { decodeText } from '../model/text.js';

/** What may be stored of a value. An `account` is a user's name; the key `*` stands for every key. */
export type Shape = Scalar | [Shape] | { [key: string]: Shape };
type Scalar = 'text' | 'account' | 'number' | 'flag';

const MAX_DEPTH = 64;
const MAIL_DOMAIN = String.raw`@[\p{L}\p{N}-]{1,63}(?:\.[\p{L}\p{N}-]{1,63}){0,8}\.\p{L}{2,24}`;
const MAIL_ADDRESS = new RegExp(String.raw`[\p{L}\p{N}._%+-]{1,64}${MAIL_DOMAIN}`, 'gu');
const ACCOUNT_DOMAIN = new RegExp(MAIL_DOMAIN, 'gu');
// OpenMetadata's sanitiser stores these two signs as character references.
const ESCAPED_AT = /&#0*64;|&#x0*40;|&commat;/gi;
const ESCAPED_EQUALS = /&#0*61;/g;

export function parseJson(file: InputFile, expected: string): unknown {
  const text = decodeText(file.bytes);
  try {
    return JSON.parse(text);
  } catch (cause) {
    // The parser's own message quotes the file, which must not reach a bundle.
    const position = /at position (\d+)/.exec(String(cause))?.[1];
    const place = position ? `, line ${text.slice(0, Number(position)).split('\n').length}` : '';
    const problem = text.trim() ? 'this is not valid JSON' : 'the file is empty';
    throw new EvidenceError('INPUT_UNREADABLE', `${file.name}${place}: ${problem}. Supply ${expected}.`, { cause });
  }
}

/** Copies what a shape allows and notes the kinds of content that it leaves out. */
export class AllowList {
  readonly #source: string;
  readonly #removed = new Set<string>();

  constructor(source: string) {
    this.#source = source;
  }

  get removed(): string[] {
    return [...this.#removed].sort(compareText);
  }

  /** Notes a field that is left out. A name that does not look like a field's could be content itself. */
  drop(path: string, field: string): void {
    const name = /^[A-Za-z][A-Za-z _-]{0,39}$/.test(field) ? field : '(other)';
    this.#removed.add(path ? `${path}.${name}` : name);
  }

  text(text: string, kind: 'text' | 'account'): string {
    const plain = text.replace(ESCAPED_AT, '@').replace(ESCAPED_EQUALS, '=');
    const open = withoutCredentials(plain.replaceAll('&amp;', '&'));
    const safe = open === plain.replaceAll('&amp;', '&') ? plain : open;
    if (safe !== plain) this.#removed.add('credentials in URLs');
    if (!safe.includes('@')) return safe;
    const kept =
      kind === 'account' ? safe.replace(ACCOUNT_DOMAIN, '@[removed]') : safe.replace(MAIL_ADDRESS, '[removed]');
    if (kept !== safe) this.#removed.add('e-mail addresses');
    return kept;
  }

  /** A value of another type is refused: leaving it out would turn a tag or a policy into "none". */
  keep(value: unknown, shape: Shape, path = '', depth = 0): unknown {
    if (value === null) return null;
    if (depth > MAX_DEPTH) throw this.#refusal('', `is nested deeper than the limit of ${MAX_DEPTH} levels`);
    if (typeof shape === 'string') return this.#scalar(value, shape, path);
    if (Array.isArray(shape)) {
      if (!Array.isArray(value)) throw this.#refusal(path, 'must be a list');
      return value.map((item) => this.keep(item, shape[0], `${path}[]`, depth + 1));
    }
    if (!isObject(value)) throw this.#refusal(path, 'must be an object');
    return this.#fields(value, shape, path, depth);
  }

  #fields(value: JsonObject, shape: Record<string, Shape>, path: string, depth: number): JsonObject {
    const kept: [string, unknown][] = [];
    for (const [key, inner] of Object.entries(value)) {
      const allowed = Object.hasOwn(shape, key) ? shape[key] : /^[a-z-]{1,40}$/.test(key) && shape['*'];
      if (allowed) kept.push([key, this.keep(inner, allowed, path ? `${path}.${key}` : key, depth + 1)]);
      else this.drop(path, key);
    }
    return Object.fromEntries(kept);
  }

  #scalar(value: unknown, shape: Scalar, path: string): unknown {
    if (typeof value === 'object') throw this.#refusal(path, 'must be a single value');
    const text = String(value);
    if (shape === 'text' || shape === 'account') return this.text(text, shape);
    if (shape === 'flag' && /^(?:true|false)$/i.test(text)) return text.toLowerCase() === 'true';
    if (shape === 'number' && text.trim() && Number.isFinite(Number(text))) return Number(text);
    throw this.#refusal(path, shape === 'flag' ? 'must be true or false' : 'must be a number');
  }

  #refusal(path: string, problem: string): EvidenceError {
    const message = `${this.#source}: ${path || 'the content'} ${problem}. Supply it as the server gives it.`;
    return new EvidenceError('INPUT_UNREADABLE', message);
  }
}
