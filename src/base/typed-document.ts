import { Composer, type CST, type Document, isScalar, Lexer, LineCounter, Parser, visit } from 'yaml';
import { type ErrorCode, EvidenceError, messageOf } from './errors.js';
import { isObject } from './json.js';
import { requireWithin } from './limits.js';
import type { InputFile } from './source-file.js';
import { decodeText } from './text.js';

interface Fault {
  at: number;
  problem: string;
}

function withoutNulls(value: unknown, name: string, depth = 0): unknown {
  requireWithin('jsonDepth', depth, name);
  if (Array.isArray(value)) return value.map((inner) => withoutNulls(inner, name, depth + 1));
  if (!isObject(value)) return value;
  const entries = Object.entries(value).filter(([, inner]) => inner !== null);
  // Dropping a dimension or a condition that has no value would widen a mapping's entry, so those keep their nulls.
  const narrows = (key: string) => key === 'dimensions' || key === 'where';
  return Object.fromEntries(
    entries.map(([key, inner]) => [key, narrows(key) ? inner : withoutNulls(inner, name, depth + 1)]),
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

/** Reads YAML within our limits. The library has none, and a few megabytes of brackets would cost it gigabytes. */
function* tokensWithinLimits(text: string, name: string, lines: LineCounter): Iterable<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === 'error') return;
    }
    requireWithin('jsonDepth', parser.stack.length, name);
    requireWithin('yamlTokens', ++count, name);
  }
  yield* parser.end();
}

/** Finds a key that is given twice. The library's own check compares every pair, which is slow in a large file. */
function repeatedKey(document: Document): Fault | undefined {
  let fault: Fault | undefined;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const key of items.map((item) => item.key).filter(isScalar)) {
        if (seen.has(key.value)) fault ??= { at: key.range?.[0] ?? 0, problem: `"${key.value}" is given twice` };
        seen.add(key.value);
      }
    },
  });
  return fault;
}

function faultOf(document: Document, second: Document.Parsed | undefined): Fault | undefined {
  const [error] = document.errors;
  if (error) return { at: error.pos[0], problem: error.message };
  return second ? { at: second.range[0], problem: 'a second document begins, and one is read' } : repeatedKey(document);
}

/**
 * Reads a YAML or JSON file that a person typed. Every value stays text, so that the column `0010` and the version
 * `2026.10` keep their zeros. A key without a value counts as absent.
 */
export function parseTypedDocument(file: InputFile, code: ErrorCode, ifEmpty?: object): unknown {
  const lines = new LineCounter();
  const text = tidied(decodeText(file.bytes));
  const fail = (place: string, problem: string, cause?: unknown): EvidenceError =>
    new EvidenceError(code, `${file.name}${place}: ${problem}. Correct the YAML or JSON there.`, { cause });
  try {
    const composer = new Composer({
      schema: 'failsafe',
      merge: true,
      uniqueKeys: false,
      customTags: ['null'],
      logLevel: 'error',
    });
    const [document, second] = composer.compose(tokensWithinLimits(text, file.name, lines), true, text.length);
    const fault = document && faultOf(document, second);
    if (fault) {
      const { line, col } = lines.linePos(fault.at);
      throw fail(`, line ${line}, column ${col}`, fault.problem);
    }
    const value: unknown = document?.toJS({ maxAliasCount: 100_000 }) || ifEmpty;
    if (!value) throw new EvidenceError(code, `${file.name} is empty. Check that it is the right file.`);
    return withoutNulls(value, file.name);
  } catch (cause) {
    throw cause instanceof EvidenceError ? cause : fail('', messageOf(cause), cause);
  }
}
