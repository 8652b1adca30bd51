import { LineCounter, parseDocument } from 'yaml';
import { type ErrorCode, EvidenceError, messageOf } from './errors.js';
import { isObject } from './json.js';
import type { InputFile } from './source-file.js';
import { decodeText } from './text.js';

function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isObject(value)) return value;
  const entries = Object.entries(value).filter(([, inner]) => inner !== null);
  return Object.fromEntries(entries.map(([key, inner]) => [key, withoutNulls(inner)]));
}

/**
 * Reads a YAML or JSON file that a person typed. Every value stays text, so that the column `0010` and the version
 * `2026.10` keep their zeros. A key without a value counts as absent.
 */
export function parseTypedDocument(file: InputFile, code: ErrorCode): unknown {
  const lineCounter = new LineCounter();
  const text = decodeText(file.bytes).replace(/\r\n?/g, '\n');
  const fail = (place: string, problem: string, cause: unknown): EvidenceError =>
    new EvidenceError(code, `${file.name}${place}: ${problem}. Correct the YAML or JSON there.`, { cause });
  try {
    const options = { schema: 'failsafe', merge: true, prettyErrors: false, lineCounter };
    const document = parseDocument(text, { ...options, customTags: ['null'] });
    const [error] = document.errors;
    if (!error) return withoutNulls(document.toJS({ maxAliasCount: 100_000 }));
    const { line, col } = lineCounter.linePos(error.pos[0]);
    throw fail(`, line ${line}, column ${col}`, error.message, error);
  } catch (cause) {
    throw cause instanceof EvidenceError ? cause : fail('', messageOf(cause), cause);
  }
}
