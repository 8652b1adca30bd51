import { EvidenceError } from '../../base/errors.js';
import { parseCell } from '../../format/cell.js';
import type { Keys, ResponseQuery } from '../../format/generated/types.js';

/** Keys typed as `qINC=CP0001`. A value may hold anything, `=` too. */
export function parseWhere(pairs: readonly string[]): Keys {
  const keys = new Map<string, string>();
  for (const pair of pairs) {
    const [, name, value] = /^\s*([^=]*[^=\s])\s*=(.*)$/s.exec(pair) ?? [];
    if (name === undefined || value === undefined)
      throw new EvidenceError('USAGE', `"${pair}" is not a key and a value. Write it like qINC=CP0001.`);
    if ((keys.get(name) ?? value) !== value)
      throw new EvidenceError('USAGE', `The key ${name} is given twice. Ask for one fact at a time.`);
    keys.set(name, value);
  }
  return Object.fromEntries(keys);
}

/** The questions that a command's arguments ask. One cell without its quotes arrives as several arguments. */
export function parseQueries(words: readonly string[], where?: readonly string[]): ResponseQuery[] {
  const whole = words.join(' ');
  return (parseCell(whole) ? [whole] : words).map((text) => parseQuery(text, where));
}

/** A question as it is typed. It may carry its own `--where`s, as the candidates of an ambiguous one do. */
export function parseQuery(typed: string, where: readonly string[] = []): ResponseQuery {
  const [text = '', ...own] = typed.split(' --where ');
  return { text, where: parseWhere([...own, ...where]) };
}
