import { LineCounter, parseDocument } from 'yaml';
import { type ErrorCode, EvidenceError, messageOf } from './errors.js';
import { isObject } from './json.js';
import { requireWithin } from './limits.js';
import type { InputFile } from './source-file.js';
import { decodeText } from './text.js';

function withoutNulls(value: unknown, name: string, depth = 0): unknown {
  requireWithin('jsonDepth', depth, name);
  if (Array.isArray(value)) return value.map((inner) => withoutNulls(inner, name, depth + 1));
  if (!isObject(value)) return value;
  const entries = Object.entries(value).filter(([, inner]) => inner !== null);
  // Dropping a dimension that has no member would widen a mapping's entry, so that is left for the schema to refuse.
  return Object.fromEntries(
    entries.map(([key, inner]) => [key, key === 'dimensions' ? inner : withoutNulls(inner, name, depth + 1)]),
  );
}

/** Undoes what pasting from a page or a chat adds. Line numbers stay as they were. */
function tidied(text: string): string {
  const plain = text
    .replace(/\r\n?/g, '\n')
    .replace(/^```\w*$/gm, '')
    // YAML takes a no-break space for part of the key, which would move an indented key to the top level.
    .replace(/^[ \u00a0-]+(?:\w+:\u00a0)?|^\w+:\u00a0/gm, (start) => start.replaceAll('\u00a0', ' '));
  const uncommented = plain.replace(/^[ \t]*\/\/.*/gm, '');
  return /^\s*[[{]/.test(uncommented) ? uncommented : plain;
}

/**
 * Reads a YAML or JSON file that a person typed. Every value stays text, so that the column `0010` and the version
 * `2026.10` keep their zeros. A key without a value counts as absent.
 */
export function parseTypedDocument(file: InputFile, code: ErrorCode): unknown {
  const lineCounter = new LineCounter();
  const text = tidied(decodeText(file.bytes));
  if (!text.trim()) throw new EvidenceError(code, `${file.name} is empty. Check that it is the right file.`);
  const fail = (place: string, problem: string, cause: unknown): EvidenceError =>
    new EvidenceError(code, `${file.name}${place}: ${problem}. Correct the YAML or JSON there.`, { cause });
  try {
    const options = { schema: 'failsafe', merge: true, prettyErrors: false, lineCounter };
    const document = parseDocument(text, { ...options, customTags: ['null'] });
    const [error] = document.errors;
    if (!error) return withoutNulls(document.toJS({ maxAliasCount: 100_000 }), file.name);
    const { line, col } = lineCounter.linePos(error.pos[0]);
    const problem = error.code === 'MULTIPLE_DOCS' ? 'a second document begins, and one is read' : error.message;
    throw fail(`, line ${line}, column ${col}`, problem, error);
  } catch (cause) {
    throw cause instanceof EvidenceError ? cause : fail('', messageOf(cause), cause);
  }
}
